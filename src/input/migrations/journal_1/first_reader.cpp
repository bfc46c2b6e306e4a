#include "migrations/journal_1/first_reader.h"

#include <algorithm>
#include <cmath>

#include "compose/pen_assigner.h"
#include "core/units.h"
#include "geometry/shapes.h"
#include "geometry/svg_syntax.h"
#include "migrations/journal_1/first_numbers.h"
#include "migrations/journal_1/first_style.h"
#include "svg/measures.h"
#include "svg/outlines.h"
#include "svg/pen_groups.h"
#include "svg/shapes.h"

namespace inkfield::first_reader {
namespace {

/// What an element inherits.
struct FirstContext {
  Transform to_page;
  FirstStyle style;
  Point viewport;
  std::optional<std::size_t> layer{};
  int depth = 0;
};

Point corner_of(pugi::xml_node element, const FirstContext& context) {
  return {length_in(element.attribute("x").value(), context.viewport.x).value_or(0),
          length_in(element.attribute("y").value(), context.viewport.y).value_or(0)};
}

Pen look_of(const FirstPaint& paint, const FirstContext& context) {
  const FirstStyle& style = context.style;
  Pen look;
  look.color = paint.is_current_color ? style.color : paint.color;
  if (style.stroke.alpha == 0) return look;
  const double mm_per_unit = style.width_is_unscaled ? 1 / px_per_mm : context.to_page.scale();
  return pen_like(look.color, style.stroke_width * mm_per_unit,
                  paint.alpha * style.stroke_opacity * style.opacity);
}

bool is_background(const std::vector<Polyline>& lines, Point size) {
  constexpr std::size_t most_corners = 6;
  if (lines.size() != 1 || lines[0].size() < 4 || lines[0].size() > most_corners) return false;
  return bounds(lines[0]).encloses(Box{{}, size}.grown(-0.5)) &&
         std::ranges::adjacent_find(
             lines[0], [](Point a, Point b) { return a.x != b.x && a.y != b.y; }) == lines[0].end();
}

class Walker : pugi::xml_tree_walker {
 public:
  Walker(const SvgDocument& document, const SvgPage& page, Drawing& drawing,
         const Progress& progress)
      : document_(&document),
        progress_(&progress),
        size_(page.size),
        drawing_(&drawing),
        pens_(drawing.layers) {
    pugi::xml_node root = document.root;
    root.traverse(*this);
    visit_children(root, {page.to_mm, css_.style_of(root, {}), page.viewport});
  }

 private:
  bool for_each(pugi::xml_node& node) override {
    if (local_name(node.parent().name()) == "style") css_.add(node.value());
    return true;
  }

  void visit_children(pugi::xml_node parent, const FirstContext& context) {
    for (const pugi::xml_node child : parent.children()) {
      if (child.type() == pugi::node_element) visit(child, context, {});
    }
  }

  void visit(pugi::xml_node element, FirstContext context, pugi::xml_node use) {
    progress_->check();
    if (!enter(element, context)) return;
    const std::string_view name = local_name(element.name());
    if (name == "switch") {
      visit(element.find_child([](pugi::xml_node n) {
        return n.type() == pugi::node_element && !n.attribute("requiredExtensions") &&
               !n.attribute("systemLanguage");
      }),
            context, {});
    } else if (name == "g" || name == "a") {
      if (open_layer(element, context)) visit_children(element, context);
    } else if (name == "svg" || (name == "symbol" && !use.empty())) {
      visit_viewport(element, context, use);
    } else if (name == "use") {
      context.to_page.origin = context.to_page(corner_of(element, context));
      visit(document_->references.target_of(element), context, element);
    } else if (is_shape(name) && context.style.visible) {
      draw(element, context);
    }
  }

  /// Applies the element's style and transform. Returns false if it is not drawn.
  bool enter(pugi::xml_node element, FirstContext& context) const {
    ++context.depth;
    context.style = css_.style_of(element, context.style);
    const FirstStyle& style = context.style;
    if (!style.displayed || style.opacity == 0) return false;
    if (style.transform.empty()) return true;
    const auto transform = parse_transform(as_first_read(style.transform, true));
    context.to_page = context.to_page * transform.value_or(Transform{});
    return transform.has_value();
  }

  /// Starts a layer if `group` is one. Returns false for a layer of notes.
  bool open_layer(pugi::xml_node group, FirstContext& context) {
    const bool is_named_at_top =
        (document_->names_illustrator || !document_->root.attribute("data-name").empty()) &&
        context.depth == 1 && !group.attribute("id").empty();
    if (context.layer || (!is_inkscape_layer(group) && !is_named_at_top)) return true;
    const std::string label = label_in(group);
    if (label.starts_with('%')) return false;
    context.layer = pens_.open_layer(label, look_of(context.style.stroke, context));
    return true;
  }

  void visit_viewport(pugi::xml_node element, FirstContext context, pugi::xml_node use) {
    const auto side = [&](const char* name, double whole) {
      return length_in((use.attribute(name).empty() ? element : use).attribute(name).value(), whole)
          .value_or(whole);
    };
    const Point size{side("width", context.viewport.x), side("height", context.viewport.y)};
    context.to_page.origin = context.to_page(corner_of(element, context));
    context.to_page = context.to_page * view_transform(element, size);
    context.viewport = view_box_of(element).value_or(Box{{}, size}).size();
    visit_children(element, context);
  }

  void paint_over(const FirstContext& context) {
    const FirstStyle& style = context.style;
    if (!style.fill.is_plain || style.fill.alpha * style.fill_opacity * style.opacity < 1) return;
    drawing_->page.paper = look_of(style.fill, context).color;
    for (Layer& layer : drawing_->layers) layer.strokes.clear();
  }

  void draw(pugi::xml_node element, const FirstContext& context) {
    const FirstStyle& style = context.style;
    const bool stroked = style.stroke.alpha * style.stroke_opacity > 0 && style.stroke_width > 0;
    const bool filled = style.fill.alpha * style.fill_opacity > 0;
    if (!stroked && !filled) return;
    Tracer tracer(context.to_page, *progress_);
    if (local_name(element.name()) == "path") {
      (void)trace_path_data(as_first_read(element.attribute("d").value(), false), tracer);
    } else {
      (void)trace_shape(element, context.viewport, tracer);
    }
    std::erase_if(tracer.lines, overflows);
    if (filled && (!stroked || style.stroke.color == style.fill.color) &&
        is_background(tracer.lines, size_)) {
      paint_over(context);
      return;
    }
    const bool has_area =
        std::ranges::any_of(tracer.lines, [](const Polyline& line) { return line.size() > 2; });
    if (tracer.lines.empty() || (!stroked && !has_area)) return;
    const Pen look = look_of(stroked ? style.stroke : style.fill, context);
    const std::size_t layer = context.layer ? *context.layer : pens_.layer_of_color(look.color);
    pens_.take_after(layer, look, stroked);
    points_ += vertex_count(tracer.lines);
    check_points(static_cast<double>(points_));
    for (const Polyline& line : tracer.lines)
      drawing_->layers[layer].strokes.push_back(length(line) < 0.002 ? dot_at(line.front()) : line);
  }

  const SvgDocument* document_;
  const Progress* progress_;
  Point size_;
  Drawing* drawing_;
  PenAssigner pens_;
  FirstCss css_;
  std::size_t points_ = 0;
};

}  // namespace

SvgPage page_of(pugi::xml_node root) {
  const Point stated{length_in(root.attribute("width").value(), 0).value_or(0),
                     length_in(root.attribute("height").value(), 0).value_or(0)};
  return page_at(root, completed_size(stated, root).value_or(Point{297, 210} * px_per_mm),
                 px_per_mm);
}

Drawing read(const SvgDocument& document, const SvgPage& own_page, const Page& page,
             const Progress& progress) {
  Drawing drawing{page, {}};
  const Walker walker(document, own_page, drawing, progress);
  return drawing;
}

}  // namespace inkfield::first_reader
