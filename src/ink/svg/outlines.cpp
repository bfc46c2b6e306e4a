#include "svg/outlines.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "geometry/svg_syntax.h"
#include "svg/measures.h"

namespace inkfield {
namespace {

/// Reads an element's lengths, and remembers whether any was invalid.
struct Dimensions {
  pugi::xml_node element;
  Point viewport;
  FontSizes font;
  bool sound = true;

  double get(const char* name, double whole, double fallback = 0) {
    const std::string_view text = trimmed(element.attribute(name).value());
    if (text.empty() || text == "auto") return fallback;
    const auto value = length_in(text, whole, font);
    sound = sound && value.has_value();
    return value.value_or(fallback);
  }
  Point pair(const char* x, const char* y) { return {get(x, viewport.x), get(y, viewport.y)}; }
  /// Reads `rx` and `ry`. Where only one is given, it stands for both.
  Point radii() {
    const Point both{get("rx", viewport.x, get("ry", viewport.y)),
                     get("ry", viewport.y, get("rx", viewport.x))};
    sound = sound && both.x >= 0 && both.y >= 0;
    return both;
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

bool is_shape(std::string_view name) {
  constexpr auto shapes = std::to_array<std::string_view>(
      {"path", "polyline", "polygon", "line", "rect", "circle", "ellipse"});
  return std::ranges::count(shapes, name) > 0;
}

bool overflows(const Polyline& line) {
  return !std::ranges::all_of(line, [](Point p) { return dot(p, p) < 1e100; });
}

void check_points(double count) {
  if (!(count <= static_cast<double>(limits::points)))
    throw InputError(fmt::format("it has over the limit of {} points", limits::points));
}

bool trace_shape(pugi::xml_node element, Point viewport, Tracer& tracer, FontSizes font) {
  const std::string_view name = local_name(element.name());
  if (name == "path") return trace_path_data(trimmed(element.attribute("d").value()), tracer);
  if (name.starts_with("poly"))
    return trace_points(element.attribute("points").value(), name == "polygon", tracer);
  Dimensions given{element, viewport, font};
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
