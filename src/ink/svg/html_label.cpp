// Paints the HTML in a `<foreignObject>`.

#include "svg/html_layout.h"

namespace inkfield {
namespace {

void paint_html_box(Walk& walk, HtmlBox& box, Point corner, double width) {
  for (HtmlRun& run : box.runs)
    paint_run(walk, std::move(run.shape),
              translation(corner + Point{run.x, box.baseline + run.drop}), *run.context);
  const Box border{corner + box.margin.low, corner + Point{width, box.size.y} - box.margin.high};
  if (box.background && is_visible(box.background->style)) paint_box(walk, border, *box.background);
  const Box inner{border.low + box.padding.low, border.high - box.padding.high};
  const Point room = inner.high - inner.low;
  double spare_height = room.y;
  for (const HtmlBox& child : box.children) spare_height -= child.size.y;
  double y = inner.low.y + box.down * spare_height;
  for (HtmlBox& child : box.children) {
    const double own_width = child.stretches ? room.x : child.size.x;
    paint_html_box(walk, child, {inner.low.x + child.across * (room.x - own_width), y}, own_width);
    y += child.size.y;
  }
}

}  // namespace

bool draws_html(const Walk& walk, const Context& context) {
  return walk.reading->text != SvgText::none && context.purpose == Purpose::picture;
}

void paint_html(Walk& walk, pugi::xml_node foreign_object, const Context& context) {
  const auto pair = [&](const char* x, const char* y) {
    return Point{context.length_of(foreign_object, x, context.viewport.x),
                 context.length_of(foreign_object, y, context.viewport.y)};
  };
  const Point size = pair("width", "height");
  if (size.x <= 0 || size.y <= 0) return;
  HtmlBox box = lay_out_html(walk, foreign_object, size, context);
  paint_html_box(walk, box, pair("x", "y"), size.x);
}

}  // namespace inkfield
