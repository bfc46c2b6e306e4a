#include "svg/properties.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "core/text.h"

namespace inkfield {
namespace {

// In the order of Property.
constexpr std::string_view property_names =
    "fill fill-opacity fill-rule clip-rule color visibility paint-order "
    "stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset "
    "stroke-linecap stroke-linejoin stroke-miterlimit marker-start marker-mid marker-end "
    "font-family font-weight font-style letter-spacing word-spacing text-anchor "
    "dominant-baseline writing-mode direction text-decoration white-space text-transform "
    "display opacity clip-path mask mask-type filter overflow vector-effect "
    "transform transform-origin stop-color stop-opacity font-size baseline-shift "
    "alignment-baseline width height "
    "transform-box mix-blend-mode background animation";
constexpr std::string_view html_property_names =
    "text-align line-height align-items justify-content max-width "
    "margin-top margin-right margin-bottom margin-left "
    "padding-top padding-right padding-bottom padding-left";

Property property_after(Property first, std::size_t places) {
  return static_cast<Property>(static_cast<std::size_t>(first) + places);
}

std::optional<Property> property_named(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, Property> all;
    for (const std::string_view own : split(property_names, " "))
      all.emplace(own, static_cast<Property>(all.size()));
    std::size_t place = 0;
    for (const std::string_view own : split(html_property_names, " "))
      all.emplace(own, property_after(Property::text_align, place++));
    for (const std::string_view own : {"d", "r", "rx", "ry", "cx", "cy", "x", "y"})
      all.emplace(own, Property::geometry);
    all.insert({{"background-color", Property::background},
                {"animation-name", Property::animation},
                {"mask-image", Property::mask}});
    return all;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? std::nullopt : std::optional(found->second);
}

/// Spells out `font: italic 700 12px/1.2 "A", serif`.
void add_font(std::string_view value, bool is_important, std::vector<Declaration>& declarations) {
  std::string_view style = "normal";
  std::string_view weight = "normal";
  while (!value.empty()) {
    std::string_view word = take_until(value, " ");
    if (word == "italic" || word == "oblique") {
      style = word;
    } else if (word.starts_with("bold") || number_in<int>(word)) {
      weight = word;
    } else if (word.find_first_of("0123456789") != std::string_view::npos) {
      declarations.insert(declarations.end(),
                          {{Property::font_style, style, is_important},
                           {Property::font_weight, weight, is_important},
                           {Property::font_size, take_until(word, "/"), is_important},
                           {Property::font_family, trimmed(value), is_important}});
      if (!word.empty()) declarations.push_back({Property::line_height, word, is_important});
      return;
    }
  }
}

/// Spells out `margin: 1px 2px`, clockwise from the top. A missing side takes its opposite's.
void add_sides(Property top, std::string_view value, bool is_important,
               std::vector<Declaration>& declarations) {
  std::vector<std::string_view> sides = split(value, " ");
  while (sides.size() < 4) sides.push_back(sides[sides.size() < 2 ? 0 : sides.size() - 2]);
  for (std::size_t i = 0; i < 4; ++i)
    declarations.push_back({property_after(top, i), sides[i], is_important});
}

}  // namespace

std::optional<Property> property_of_attribute(std::string_view name) {
  if (name.size() < 4) return std::nullopt;  // as most of a shape's are
  const auto property = property_named(name);
  return property < Property::transform_box ? property : std::nullopt;
}

void add_declarations(std::string_view css, std::vector<Declaration>& declarations) {
  while (!css.empty()) {
    std::string_view rest = take_css_until(css, ";");
    const std::string_view written_name = take_until(rest, ":");
    const std::string name = lower_case(written_name);
    const std::string_view value = take_css_until(rest, "!");
    const bool is_important = is_keyword(trimmed(rest), "important");
    if (value.empty()) continue;
    if (const auto property = property_named(name)) {
      declarations.push_back({*property, value, is_important});
    } else if (name.starts_with("--")) {
      declarations.push_back({Property::custom, value, is_important, written_name});
    } else if (name == "marker") {
      for (const Property own :
           {Property::marker_start, Property::marker_mid, Property::marker_end})
        declarations.push_back({own, value, is_important});
    } else if (name == "font") {
      add_font(value, is_important, declarations);
    } else if (name == "margin" || name == "padding") {
      add_sides(name == "margin" ? Property::margin_top : Property::padding_top, value,
                is_important, declarations);
    }
  }
}

std::string without_comments(std::string_view css) {
  std::string bare;
  for (std::size_t start = css.find("/*"); start != std::string_view::npos;
       start = css.find("/*")) {
    bare += css.substr(0, start);
    css.remove_prefix(std::min(css.find("*/", start + 2), css.size() - 2) + 2);
  }
  return bare.append(css);
}

std::string_view take_css_until(std::string_view& css, std::string_view separators) {
  std::size_t end = 0;
  for (int depth = 0; end < css.size(); ++end) {
    const char c = css[end];
    if (depth == 0 && std::ranges::find(separators, c) != separators.end()) break;
    if (c == '"' || c == '\'') end = std::min(css.find(c, end + 1), css.size() - 1);
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (depth > 0 && (c == ')' || c == ']' || c == '}')) --depth;
  }
  const std::string_view taken = trimmed(css.substr(0, end));
  css.remove_prefix(std::min(end + 1, css.size()));
  return taken;
}

bool is_keyword(std::string_view text, std::string_view word) {
  return text.size() == word.size() && (text == word || lower_case(text) == word);
}

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() > 1 && (text.front() == '"' || text.front() == '\'');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace inkfield
