#include "shape/traced.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/text.h"

namespace inkfield {
namespace {

constexpr double traced_steps_per_unit = 1000;

void write_lines(std::string& text, const std::vector<Polyline>& lines, Point origin) {
  for (const Polyline& line : lines) {
    text += ';';
    long x = 0;
    long y = 0;
    for (const Point p : line) {
      const Point steps = (p - origin) * traced_steps_per_unit;
      fmt::format_to(std::back_inserter(text), " {} {}", std::lround(steps.x) - x,
                     std::lround(steps.y) - y);
      x = std::lround(steps.x);
      y = std::lround(steps.y);
    }
  }
}

/// False if they are damaged.
bool read_lines(std::string_view text, std::size_t fewest_points, std::vector<Polyline>& lines) {
  for (const std::string_view steps : split(text, ";")) {
    const std::vector<std::string_view> numbers = split(steps, " ");
    if (numbers.size() < 2 * fewest_points || numbers.size() % 2 != 0) return false;
    Polyline& line = lines.emplace_back();
    Point at;
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
      const auto x = number_in<int>(numbers[i]);
      const auto y = number_in<int>(numbers[i + 1]);
      if (!x || !y) return false;
      at += {1.0 * *x, 1.0 * *y};
      line.push_back(at / traced_steps_per_unit);
    }
  }
  return true;
}

}  // namespace

std::string source_hash(const Shape& shape) {
  if (shape.route) return hash_of(*shape.route);
  // Stored recipes hold this hash, so a key that is not set must add nothing to it.
  if (shape.svg) {
    return hash_of(fmt::format("{}\n{}\n{}{}{}", *shape.svg, shape.id.value_or(""),
                               shape.layer.value_or(""), shape.draw ? "\ndraw" : "",
                               shape.in_register == true ? "\nregister" : ""));
  }
  const TextLayout& layout = shape.layout;
  return hash_of(fmt::format(
      "{}\n{} {} {}{}{}\n{}", shape.font, static_cast<int>(layout.align), layout.line_spacing + 0.0,
      layout.letter_spacing + 0.0, shape.font_size ? " sized" : "",
      shape.single_line ? fmt::format(" {}", *shape.single_line) : "", shape.text.value_or("")));
}

std::string traced_text(const Shape& shape, const TracedForm& form, Point origin) {
  std::string text = source_hash(shape);
  if (form.stroke_em) text += fmt::format(" em={:.6g}", *form.stroke_em);
  if (form.frame) text += fmt::format(" frame={:.3f},{:.3f}", form.frame->x, form.frame->y);
  write_lines(text, form.rings, origin);
  for (const auto& [color, area, lines] : form.colors) {
    write_lines(text += "|" + to_hex(color), area, origin);
    write_lines(text += "|lines", lines, origin);
  }
  return text + " end";
}

std::string with_source_hash(std::string_view traced, const Shape& shape) {
  return source_hash(shape).append(
      traced.substr(std::min(traced.find_first_of(" ;"), traced.size())));
}

std::optional<TracedForm> parse_traced(std::string_view text) {
  if (!text.ends_with(" end")) return std::nullopt;
  text.remove_suffix(4);
  TracedForm form;
  const auto size_in = [](std::string_view word) {
    return std::max(1e-3, std::min(number_in<double>(word).value_or(0), 1e7));
  };
  for (std::string_view word : split(take_until(text, ";"), " ")) {
    const std::string_view key = take_until(word, "=");
    if (key == "em") form.stroke_em = size_in(word);
    if (key == "frame") form.frame = Point{size_in(take_until(word, ",")), size_in(word)};
  }
  if (!read_lines(take_until(text, "|"), form.stroke_em ? 2 : 3, form.rings)) return std::nullopt;
  while (!text.empty()) {
    std::string_view area = take_until(text, "|");
    std::string_view lines = take_until(text, "|");
    const std::optional<Color> color = parse_color(take_until(area, ";"));
    if (!color || take_until(lines, ";") != "lines") return std::nullopt;
    LogoColor& own = form.colors.emplace_back(LogoColor{*color});
    if (!read_lines(area, 3, own.area) || !read_lines(lines, 2, own.lines)) return std::nullopt;
  }
  const Point size = bounds(form.rings).size();
  return size.x > 0 || size.y > 0 ? std::optional(form) : std::nullopt;
}

bool has_single_strokes(const Shape& shape) {
  return shape.traced && shape.traced->substr(0, 24).find(" em=") != std::string::npos;
}

}  // namespace inkfield
