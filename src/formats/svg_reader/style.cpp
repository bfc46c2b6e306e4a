#include "formats/svg_reader/style.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/text.h"
#include "formats/svg_reader/css_color.h"
#include "formats/svg_reader/measures.h"

namespace inkfield {
namespace {

/// What `--name` is set to; empty if nothing.
std::string_view variable_named(std::string_view name, const Style::Variables* variables) {
  for (; variables != nullptr; variables = variables->inherited.get()) {
    const auto found = std::find_if(variables->own.rbegin(), variables->own.rend(),
                                    [&](const Declaration& d) { return d.custom_name == name; });
    if (found != variables->own.rend()) return found->value;
  }
  return {};
}

/// Follows a value that is `var(--name, fallback)`.
std::string_view without_variables(std::string_view value, const Style& style) {
  constexpr int most_steps = 16;  // they may run in a circle
  for (int step = 0; step < most_steps && value.starts_with("var("); ++step) {
    take_until(value, "(");
    std::string_view arguments = take_css_until(value, ")");
    value = variable_named(take_until(arguments, ","), style.variables.get());
    if (value.empty()) value = trimmed(arguments);
  }
  return value;
}

/// A browser skips a paint that is no paint, such as "null", and keeps the one before it.
bool is_valid_for(Property property, std::string_view value) {
  if (property != Property::fill && property != Property::stroke && property != Property::color)
    return !value.empty();
  if (value.find('(') != std::string_view::npos || parse_css_color(value)) return true;
  return property != Property::color &&
         (is_keyword(value, "none") || is_keyword(value, "currentcolor") ||
          value.starts_with("context-"));
}

double font_size_in(std::string_view text, double inherited) {
  static const std::vector<std::string> words{"xx-small", "x-small", "small",   "medium",
                                              "large",    "x-large", "xx-large"};
  constexpr std::array sizes{9.0, 10.0, 13.0, 16.0, 18.0, 24.0, 32.0};
  if (is_among(text, words)) return sizes.at(index_of(text, words));
  if (text == "larger" || text == "smaller")
    return text == "larger" ? inherited * 1.2 : inherited / 1.2;
  const double size = length_in(text, inherited, inherited).value_or(-1);
  return size >= 0 ? size : inherited;
}

}  // namespace

double Style::length_of(Property property, double whole, double fallback) const {
  const std::string_view text = (*this)[property];
  return text.empty() ? fallback : length_in(text, whole, font_size).value_or(fallback);
}

double Style::opacity_of(Property property) const {
  return std::clamp(length_of(property, 1, 1), 0.0, 1.0);
}

Style computed_style(std::span<const Declaration> declarations, const Style& parent) {
  Style style = parent;
  std::fill(style.values.begin() + static_cast<int>(Property::display), style.values.end(), "");
  std::vector<Declaration> custom;
  std::ranges::copy_if(declarations, std::back_inserter(custom),
                       [](const Declaration& d) { return d.property == Property::custom; });
  if (!custom.empty())
    style.variables =
        std::make_shared<Style::Variables>(Style::Variables{custom, parent.variables});

  for (const Declaration& declaration : declarations) {
    const Property property = declaration.property;
    if (property == Property::custom) continue;
    const std::string_view value = without_variables(declaration.value, style);
    std::string_view& own = style.values[static_cast<std::size_t>(property)];
    if (value == "inherit" || (value == "unset" && property < Property::display)) {
      own = property == Property::font_size ? "" : parent[property];
    } else if (value == "initial" || value == "unset") {
      own = "";
    } else if (is_valid_for(property, value)) {
      own = value;
    }
  }
  if (style.has(Property::font_size))
    style.font_size = font_size_in(style[Property::font_size], parent.font_size);
  return style;
}

}  // namespace inkfield
