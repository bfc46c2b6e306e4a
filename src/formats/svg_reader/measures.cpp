#include "formats/svg_reader/measures.h"

#include <array>
#include <charconv>
#include <cmath>

#include "core/text.h"
#include "core/units.h"
#include "formats/svg_reader/syntax.h"

namespace inkfield {
namespace {

/// Reads an element's lengths, and remembers whether any was not one.
struct Dimensions {
  pugi::xml_node element;
  Point viewport;
  bool sound = true;

  double get(const char* name, double whole, double fallback = 0) {
    const std::string_view text = trimmed(element.attribute(name).value());
    if (text.empty() || text == "auto") return fallback;
    const auto value = length_in(text, whole);
    sound = sound && value.has_value();
    return value.value_or(fallback);
  }
  Point pair(const char* x, const char* y) { return {get(x, viewport.x), get(y, viewport.y)}; }
  /// Where only one is given, it stands for both.
  Point radii() {
    return {get("rx", viewport.x, get("ry", viewport.y)),
            get("ry", viewport.y, get("rx", viewport.x))};
  }
};

void trace_ellipse(Point center, Point radii, Tracer& tracer) {
  if (radii.x <= 0 || radii.y <= 0) return;
  const Point start = center + Point{radii.x, 0};
  tracer.move_to(start);
  tracer.arc_to(center, {radii.x, 0}, {0, radii.y}, {0, 360}, start);
}

void trace_rect(Point corner, Point size, Point radii, Tracer& tracer) {
  if (size.x <= 0 || size.y <= 0) return;
  radii = radii.x > 0 && radii.y > 0
              ? Point{std::min(radii.x, size.x / 2), std::min(radii.y, size.y / 2)}
              : Point{};
  const Point low = corner + radii;
  const Point high = corner + size - radii;
  double degrees = 180;
  const auto on_rim = [&](Point center) {
    return center + Point{radii.x * direction(degrees).x, radii.y * direction(degrees).y};
  };
  tracer.move_to(on_rim(low));
  for (const Point center : {low, Point{high.x, low.y}, high, Point{low.x, high.y}}) {
    if (center != low || degrees > 180) tracer.line_to(on_rim(center));
    degrees += 90;
    if (radii.x > 0)
      tracer.arc_to(center, {radii.x, 0}, {0, radii.y}, {degrees - 90, 90}, on_rim(center));
  }
  tracer.close();
}

bool trace_points(std::string_view text, bool closed, Tracer& tracer) {
  const std::vector<double> numbers = take_numbers(text);
  if (numbers.size() >= 2) tracer.move_to({numbers[0], numbers[1]});
  for (std::size_t i = 2; i + 1 < numbers.size(); i += 2)
    tracer.line_to({numbers[i], numbers[i + 1]});
  if (closed && numbers.size() >= 4) tracer.close();
  return text.empty() && numbers.size() % 2 == 0;
}

}  // namespace

std::vector<double> take_numbers(std::string_view& text) {
  std::vector<double> numbers;
  const char* at = std::to_address(text.begin());
  const char* const end = at + text.size();
  for (double number = 0;; numbers.push_back(number)) {
    while (at < end && (*at == ',' || *at == '+' || (*at > 0 && *at <= ' '))) ++at;
    const auto [after, error] = std::from_chars(at, end, number);
    if (error != std::errc{} || !std::isfinite(number)) break;
    at = after;
  }
  text = {at, end};
  return numbers;
}

std::optional<double> length_in(std::string_view text, double whole) {
  const std::vector<double> numbers = take_numbers(text);
  if (numbers.size() != 1) return std::nullopt;
  const std::string unit = lower_case(trimmed(text));
  constexpr double font_size = 16;  // a browser's own
  if (unit.empty() || unit == "px") return numbers[0];
  if (unit == "%") return numbers[0] * whole / 100;
  if (unit == "em" || unit == "rem") return numbers[0] * font_size;
  if (unit == "ex") return numbers[0] * font_size / 2;
  const auto mm = parse_length(unit == "q" ? "0.25mm" : "1" + unit);
  return mm ? std::optional(numbers[0] * *mm * px_per_mm) : std::nullopt;
}

std::optional<Box> view_box_of(pugi::xml_node element) {
  std::string_view text = element.attribute("viewBox").value();
  const std::vector<double> n = take_numbers(text);
  if (n.size() != 4 || n[2] <= 0 || n[3] <= 0) return std::nullopt;
  return Box{{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}};
}

Transform view_transform(pugi::xml_node element, Point size) {
  const auto view = view_box_of(element);
  if (!view) return {};
  const std::string_view rule = element.attribute("preserveAspectRatio").value();
  const auto has = [&](std::string_view word) { return rule.find(word) != std::string_view::npos; };
  Point scale{size.x / view->size().x, size.y / view->size().y};
  if (!has("none"))
    scale.x = scale.y = has("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
  const auto lean = [&](std::string_view low, std::string_view high) {
    return (1.0 - (has(low) ? 1 : 0) + (has(high) ? 1 : 0)) / 2;
  };
  return {{scale.x, 0},
          {0, scale.y},
          {(size.x - view->size().x * scale.x) * lean("xMin", "xMax") - view->low.x * scale.x,
           (size.y - view->size().y * scale.y) * lean("YMin", "YMax") - view->low.y * scale.y}};
}

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string_view attribute_named(pugi::xml_node element, std::string_view name) {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    if (local_name(attribute.name()) == name) return attribute.value();
  }
  return {};
}

bool is_shape(std::string_view name) {
  constexpr auto shapes = std::to_array<std::string_view>(
      {"path", "polyline", "polygon", "line", "rect", "circle", "ellipse"});
  return std::ranges::count(shapes, name) > 0;
}

bool trace_shape(pugi::xml_node element, Point viewport, Tracer& tracer) {
  const std::string_view name = local_name(element.name());
  if (name == "path") return trace_path_data(trimmed(element.attribute("d").value()), tracer);
  if (name.starts_with("poly"))
    return trace_points(element.attribute("points").value(), name == "polygon", tracer);
  Dimensions given{element, viewport};
  if (name == "line") {
    tracer.move_to(given.pair("x1", "y1"));
    tracer.line_to(given.pair("x2", "y2"));
  } else if (name == "rect") {
    trace_rect(given.pair("x", "y"), given.pair("width", "height"), given.radii(), tracer);
  } else {
    const double radius = given.get("r", std::sqrt(dot(viewport, viewport) / 2));
    trace_ellipse(given.pair("cx", "cy"), name == "circle" ? Point{radius, radius} : given.radii(),
                  tracer);
  }
  return given.sound;
}

}  // namespace inkfield
