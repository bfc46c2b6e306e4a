// An element's `transform`, with `transform-origin` and `transform-box`.

#include <utility>

#include "core/text.h"
#include "geometry/svg_syntax.h"
#include "svg/walk.h"

namespace inkfield {
namespace {

/// The point that `transform-origin` names within a box.
Point origin_in(const Box& box, const Style& style) {
  std::vector<std::string_view> words = split(style[Property::transform_origin], " \t\r\n");
  if (words.empty()) return box.low;
  words.emplace_back("center");
  if (words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right")
    std::swap(words[0], words[1]);
  const auto along = [&](std::string_view word, double side) {
    if (word == "center") return side / 2;
    if (word == "right" || word == "bottom") return side;
    return length_in(word, side, style.font).value_or(0);
  };
  return box.low + Point{along(words[0], box.size().x), along(words[1], box.size().y)};
}

}  // namespace

bool apply_transform(Walk& walk, pugi::xml_node element, Context& context) {
  const Style& style = context.style;
  if (!style.has(Property::transform)) return true;
  std::optional<Transform> transform = parse_transform(style[Property::transform]);
  walk.note(context, !transform, "elements left out, whose transform cannot be read");
  if (!transform) return false;
  const bool is_about_itself =
      style.has(Property::transform_box) && !style.is(Property::transform_box, "view-box");
  if (is_about_itself || style.has(Property::transform_origin)) {
    const Point origin = origin_in(
        is_about_itself ? bounding_box(walk, element, context) : Box{{}, context.viewport}, style);
    transform = translation(origin) * *transform * translation(origin * -1);
  }
  context.to_page = context.to_page * *transform;
  return context.to_page.scale() > 0;
}

}  // namespace inkfield
