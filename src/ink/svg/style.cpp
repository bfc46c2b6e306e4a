#include "svg/style.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "core/text.h"
#include "svg/css_color.h"
#include "svg/measures.h"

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

/// What the `var(--name, fallback)` that `text` starts with stands for. It is taken off `text`.
std::string_view take_variable(std::string_view& text, const Style& style) {
  take_until(text, "(");
  std::string_view arguments = take_css_until(text, ")");
  const std::string_view value = variable_named(take_until(arguments, ","), style.variables.get());
  return value.empty() ? trimmed(arguments) : value;
}

/// Fills in a value's variables. Where that makes a new text, as in `rgb(var(--ink))`, the style
/// keeps it.
std::string_view without_variables(std::string_view value, Style& style) {
  int steps_left = 16;  // they may run in a circle
  for (; steps_left > 0 && value.starts_with("var("); --steps_left)
    value = take_variable(value, style);
  if (value.find("var(") == std::string_view::npos) return value;
  std::string text(value);
  for (std::size_t at = text.find("var("); steps_left-- > 0 && at < text.size();
       at = text.find("var(")) {
    std::string_view rest = std::string_view(text).substr(at);
    const std::string_view own = take_variable(rest, style);
    text = text.substr(0, at).append(own).append(rest);
  }
  style.variables =
      std::make_shared<Style::Variables>(Style::Variables{{}, style.variables, std::move(text)});
  return style.variables->filled_in;
}

bool is_paint_order(std::string_view value) {
  const std::vector<std::string_view> words = split(value, " ");
  const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
  return value == "normal" ||
         std::ranges::count_if(std::array{"fill", "stroke", "markers"}, has) == std::ssize(words);
}

/// A browser skips a value that makes no sense, such as the paint "null", and keeps the one before.
bool is_valid_for(Property property, std::string_view value) {
  if (value.empty()) return false;
  const bool ends_in_digit = value.back() >= '0' && value.back() <= '9';
  switch (property) {
    case Property::opacity:
    case Property::fill_opacity:
    case Property::stroke_opacity:
    case Property::stop_opacity: return ends_in_digit || value.back() == '%' || value.back() == '.';
    case Property::stroke_miterlimit: return ends_in_digit;
    case Property::paint_order: return is_paint_order(value);
    case Property::fill:
    case Property::stroke:
      if (is_keyword(value, "none") || is_keyword(value, "currentcolor") ||
          value.starts_with("context-"))
        return true;
      [[fallthrough]];
    case Property::color:
      return value.find('(') != std::string_view::npos || parse_css_color(value).has_value();
    default: return true;
  }
}

double font_size_in(std::string_view text, FontSizes parent) {
  const double inherited = parent.own;
  static const std::vector<std::string> words{"xx-small", "x-small", "small",   "medium",
                                              "large",    "x-large", "xx-large"};
  constexpr std::array sizes{9.0, 10.0, 13.0, 16.0, 18.0, 24.0, 32.0};
  if (is_among(text, words)) return sizes.at(index_of(text, words));
  if (text == "larger" || text == "smaller")
    return text == "larger" ? inherited * 1.2 : inherited / 1.2;
  const double size = length_in(text, inherited, parent).value_or(-1);
  return size >= 0 ? size : inherited;
}

}  // namespace

double Style::length_of(Property property, double whole, double fallback) const {
  const std::string_view text = (*this)[property];
  return text.empty() ? fallback : length_in(text, whole, font).value_or(fallback);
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
    if (property >= Property::custom) continue;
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
    style.font.own = font_size_in(style[Property::font_size], parent.font);
  if (!std::exchange(style.has_root, true)) style.font.root = style.font.own;
  return style;
}

}  // namespace inkfield
