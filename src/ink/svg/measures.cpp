#include "svg/measures.h"

#include <cmath>
#include <numbers>

#include "core/text.h"
#include "core/units.h"

namespace inkfield {

namespace {

/// Removes a number from the front of `text`. A faulty one stays on it.
std::optional<double> take_listed_number(std::string_view& text) {
  while (!text.empty() && (text[0] == ',' || text[0] == '+' || (text[0] > 0 && text[0] <= ' ')))
    text.remove_prefix(1);
  std::string_view rest = text;
  const auto number = take_number<double>(rest);
  if (!number || !std::isfinite(*number)) return std::nullopt;
  text = rest;
  return number;
}

}  // namespace

std::vector<double> take_numbers(std::string_view& text) {
  std::vector<double> numbers;
  while (const auto number = take_listed_number(text)) numbers.push_back(*number);
  return numbers;
}

std::optional<double> length_in(std::string_view text, double whole, FontSizes font) {
  const auto number = take_listed_number(text);
  if (!number || text.empty()) return number;
  if (take_listed_number(text)) return std::nullopt;
  const std::string unit = lower_case(trimmed(text));
  if (unit.empty() || unit == "px") return number;
  if (unit == "%") return *number * whole / 100;
  if (unit == "em") return *number * font.own;
  if (unit == "rem") return *number * font.root;
  if (unit == "ex") return *number * font.own / 2;
  const auto mm = parse_length(unit == "q" ? "0.25mm" : "1" + unit);
  return mm ? std::optional(*number * *mm * px_per_mm) : std::nullopt;
}

std::optional<double> degrees_in(std::string_view text) {
  const std::vector<double> numbers = take_numbers(text);
  if (numbers.size() != 1) return std::nullopt;
  for (const auto& [unit, whole_turn] : {std::pair{"", 360.0},
                                         {"deg", 360},
                                         {"grad", 400},
                                         {"turn", 1},
                                         {"rad", 2 * std::numbers::pi}}) {
    if (text == unit) return std::fmod(numbers[0], whole_turn) * 360 / whole_turn;
  }
  return std::nullopt;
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

}  // namespace inkfield
