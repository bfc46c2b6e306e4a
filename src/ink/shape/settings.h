#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/keys.h"
#include "core/limits.h"
#include "geometry/hatch.h"
#include "geometry/rings.h"
#include "random/distribution.h"
#include "text/font.h"

namespace inkfield {

/// One shape, or several taken together.
using ShapeNames = std::variant<std::string, std::vector<std::string>>;

struct Hatch : HatchPattern {
  std::string pen;
  bool is_of_a_logo = false;  // no key: its colours choose the pens
};

void describe(auto& table, Hatch& h) {
  table.key("pen", h.pen, name_of(Refers::pen).required().only(!h.is_of_a_logo, "without draw"),
            "that draws the lines");
  describe_pattern(table, h);
}

/// Lengths are in mm on the page, from the canvas's centre.
struct Shape {
  std::string name;
  std::optional<std::string> text;
  std::string font{default_font};
  std::optional<Distribution> font_size;
  std::optional<bool> single_line;
  TextLayout layout;
  std::optional<std::string> svg;
  std::optional<std::string> id;
  std::optional<std::string> layer;
  bool draw = false;
  std::optional<bool> in_register;
  std::optional<std::string> route;
  std::optional<Distribution> radius;
  std::optional<RandomPoint> size;
  std::optional<std::vector<Point>> polygon;
  FillRule fill_rule = FillRule::nonzero;
  std::optional<Distribution> width;
  std::optional<Distribution> height;
  RandomPoint center;
  Distribution rotate;  // degrees
  Distribution grow;
  std::optional<std::string> outline;
  std::optional<Hatch> hatch;
  std::optional<double> hides;  // mm
  bool front = false;
  std::optional<std::string> traced;  // as shape/traced.h writes it
  bool is_idle = false;               // no key: it draws nothing, and nothing names it

  [[nodiscard]] bool is_traced() const { return text || svg || route; }
};

void describe_form(auto& table, Shape& s) {
  constexpr Allowed extent = above(0).with(&Allowed::high, limits::shape_mm).length();
  table.key("text", s.text, anything.multiline().prominent(), "letters, on one line or several");
  const Allowed for_text = anything.only(s.text.has_value(), "to text");
  table.key("font", s.font, for_text.prominent(),
            "a built-in or installed font's name, or a .ttf, .otf or .svg file");
  table.key("font_size", s.font_size,
            extent.only(for_text.applies, "to text").useful(2, 60).prominent(),
            "of the em; `center` is then on the first baseline, and the text shrinks only if it "
            "would not fit");
  table.key(
      "single_line", s.single_line, for_text,
      "whether a .ttf or .otf font's glyphs are lines and no outlines; if unset, its letters tell");
  table.key("align", s.layout.align, for_text, "how the lines stand under each other");
  table.key("line_spacing", s.layout.line_spacing,
            between(0, 100).only(for_text.applies, "to text").useful(0.6, 2.5),
            "from one baseline to the next, in font sizes");
  table.key("letter_spacing", s.layout.letter_spacing,
            between(-1, 100).only(for_text.applies, "to text").useful(-0.2, 1),
            "added between letters, in font sizes");
  table.key("svg", s.svg, anything, "a file, whose filled shapes are taken");
  const Allowed for_svg = anything.only(s.svg.has_value(), "to an svg");
  table.key("id", s.id, for_svg, "takes only the element with this id");
  table.key("layer", s.layer, for_svg, "takes only the layer or group of this name");
  table.key("draw", s.draw, for_svg.prominent(),
            "draw it as it looks, with its strokes and text, in the nearest pens");
  table.key("register", s.in_register, anything.only(s.id || s.layer, "with an id or a layer"),
            "size and place it as a part of the whole file; if unset, when another shape takes a "
            "part of that file to the same place; false in version 1");
  table.key("route", s.route, anything,
            "a GPX file, whose track is an open line; `grow` widens it");
  table.key("radius", s.radius, extent.useful(1, 140).prominent(), "a circle");
  table.key("size", s.size, extent.useful(1, 280).prominent(), "a rectangle's width and height");
  table.key("polygon", s.polygon, between(-limits::shape_mm, limits::shape_mm).length(),
            "corners, measured from `center`");
  table.key("fill_rule", s.fill_rule, anything.only(s.polygon.has_value(), "to a polygon"),
            "with evenodd, what it covers twice is a hole");
  const Allowed fitted = extent.only(s.is_traced(), "to text, an svg or a route");
  table.key("width", s.width, fitted.useful(10, 280).prominent(),
            "with `height` too, it fits within both");
  table.key("height", s.height, fitted.useful(10, 200),
            "with neither, it fits within 0.7 of the canvas");
}

void describe(auto& table, Shape& s) {
  table.key("name", s.name, anything.required(), "what masks, spawns, forces and scenes call it");
  describe_form(table, s);
  table.key("center", s.center,
            between(-limits::shape_mm, limits::shape_mm).length().useful(-140, 140),
            "from the canvas's centre, y down");
  table.key("rotate", s.rotate, anything.useful(-180, 180).prominent(),
            "degrees clockwise about `center`");
  table.key("grow", s.grow, between(-1000, 1000).length().useful(-10, 20),
            "on every side; negative shrinks");
  table.key("outline", s.outline, name_of(Refers::pen).prominent(), "the pen that draws round it");
  if (s.draw) s.hatch = s.hatch.value_or(Hatch{{.spacing = 0.45}, {}});
  if (s.hatch) s.hatch->is_of_a_logo = s.draw;
  table.key("hatch", s.hatch, anything.in_line().prominent(), "lines that fill a shape");
  table.key("hides", s.hides,
            between(-1, 100)
                .length()
                .only(s.outline || s.hatch, "with an outline or a hatch")
                .useful(0, 10),
            "clean paper round it, in what lies behind; below 0, none; if unset, 1 for a drawn "
            "logo and for single-stroke lettering");
  table.key("front", s.front, anything.only(s.outline || s.hatch, "with an outline or a hatch"),
            "no scene hides its ink");
  table.key("traced", s.traced, anything.only(s.is_traced(), "to text, an svg or a route"),
            "the outlines, which inkfield writes into a recipe so that it needs no other file");
}
void check(const Shape& shape);

/// How a family or a scene hides what is behind it.
struct Hiding {
  std::optional<double> margin;  // mm; if unset, it hides nothing
  double solid = 3;              // mm
};

void describe_hiding(auto& table, Hiding& h, std::string_view help, bool goes_by_ink,
                     bool is_beside_solids = false) {
  table.key("hides", h.margin, between(0, 100).length().useful(0, 10).prominent(), help);
  table.key("solid", h.solid,
            between(0, 1000)
                .length()
                .only(h.margin && goes_by_ink, "where ink hides")
                .useful(0, 20)
                .with(&Allowed::yields_to_tables, is_beside_solids),
            "gaps in its ink up to this wide hide too");
}

[[nodiscard]] inline bool hides_others(const Shape& shape) {
  return (shape.outline || shape.hatch) && shape.hides.value_or(-1) >= 0;
}

/// Whether a shape's outline or hatching is drawn with the pen.
[[nodiscard]] inline bool draws_with(const Shape& shape, const std::string& pen) {
  return shape.outline == pen || (shape.hatch && shape.hatch->pen == pen);
}

/// A key that takes one value or a list, as a list.
template <class T>
[[nodiscard]] std::vector<T> as_list(const std::variant<T, std::vector<T>>& one_or_more) {
  const T* const one = std::get_if<T>(&one_or_more);
  return one != nullptr ? std::vector{*one} : std::get<std::vector<T>>(one_or_more);
}

}  // namespace inkfield
