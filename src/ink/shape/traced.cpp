#include "shape/traced.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/text.h"

namespace inkfield {
namespace {

constexpr double traced_steps_per_unit = 1000;

}  // namespace

std::string source_hash(const Shape& shape) {
  if (shape.route) return hash_of(*shape.route);
  if (shape.svg) {
    return hash_of(
        fmt::format("{}\n{}\n{}", *shape.svg, shape.id.value_or(""), shape.layer.value_or("")));
  }
  const TextLayout& layout = shape.layout;
  return hash_of(fmt::format("{}\n{} {} {}\n{}", shape.font, static_cast<int>(layout.align),
                             layout.line_spacing + 0.0, layout.letter_spacing + 0.0,
                             shape.text.value_or("")));
}

std::string traced_text(const Shape& shape, const Rings& rings) {
  const Point middle = bounds(rings).center();
  std::string text = source_hash(shape);
  for (const Polyline& ring : rings) {
    text += ';';
    long x = 0;
    long y = 0;
    for (const Point p : ring) {
      const Point steps = (p - middle) * traced_steps_per_unit;
      fmt::format_to(std::back_inserter(text), " {} {}", std::lround(steps.x) - x,
                     std::lround(steps.y) - y);
      x = std::lround(steps.x);
      y = std::lround(steps.y);
    }
  }
  return text + " end";
}

std::string with_source_hash(std::string_view traced, const Shape& shape) {
  return source_hash(shape).append(traced.substr(std::min(traced.find(';'), traced.size())));
}

std::optional<Rings> parse_traced(std::string_view text) {
  if (!text.ends_with(" end")) return std::nullopt;
  text.remove_suffix(4);
  take_until(text, ";");
  Rings rings;
  for (const std::string_view steps : split(text, ";")) {
    const std::vector<std::string_view> numbers = split(steps, " ");
    if (numbers.size() < 6 || numbers.size() % 2 != 0) return std::nullopt;
    Polyline& ring = rings.emplace_back();
    Point at;
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
      const auto x = number_in<int>(numbers[i]);
      const auto y = number_in<int>(numbers[i + 1]);
      if (!x || !y) return std::nullopt;
      at += {1.0 * *x, 1.0 * *y};
      ring.push_back(at / traced_steps_per_unit);
    }
  }
  const Point size = bounds(rings).size();
  return size.x > 0 || size.y > 0 ? std::optional(rings) : std::nullopt;
}

}  // namespace inkfield
