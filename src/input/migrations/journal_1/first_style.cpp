#include "migrations/journal_1/first_style.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "svg/measures.h"
#include "svg/properties.h"

namespace inkfield::first_reader {
namespace {

/// Returns the text up to the `}` that closes a `{` just read, and removes that text and the `}`
/// from `css`.
std::string_view take_block(std::string_view& css) {
  std::size_t end = 0;
  for (int depth = 1; end < css.size(); ++end) {
    depth += (css[end] == '{' ? 1 : 0) - (css[end] == '}' ? 1 : 0);
    if (depth == 0) break;
  }
  const std::string_view block = css.substr(0, end);
  css.remove_prefix(std::min(end + 1, css.size()));
  return block;
}

double share_in(std::string_view text, double whole) {
  return std::clamp(length_in(text, whole).value_or(whole) / whole, 0.0, 1.0);
}

FirstPaint paint_in(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "none" || word == "transparent") return {{}, 0};
  if (word == "currentcolor") return {{}, 1, true};
  if (const auto color = parse_color(word.starts_with('#') ? word.substr(0, word.find(' ')) : word))
    return {*color};
  if (word.starts_with('#') && (word.size() == 5 || word.size() == 9)) {
    const std::size_t digits = word.size() / 4;  // of each channel; the last is alpha
    const std::string alpha = word.substr(word.size() - digits);
    const auto color = parse_color(word.substr(0, word.size() - digits));
    const auto grey = parse_color("#" + alpha + alpha + alpha);
    if (color && grey) return {*color, grey->red()};
  }
  if (!word.starts_with("rgb")) return {{}, 1, false, false};
  take_until(text, "(");
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    if (const std::string_view part = take_until(text, ", /)"); !part.empty())
      parts.push_back(part);
  }
  parts.resize(4);
  FirstPaint paint{{}, share_in(parts[3], 1)};
  for (std::size_t i = 0; i < 3; ++i) {
    paint.color.rgb = paint.color.rgb << 8U |
                      static_cast<std::uint32_t>(std::lround(255 * share_in(parts[i], 255)));
  }
  return paint;
}

void set_property(FirstStyle& style, std::string_view name, std::string_view value) {
  if (value.empty() || value == "inherit") return;
  const bool is_on = value != "none";
  if (name == "stroke") style.stroke = paint_in(value);
  if (name == "fill") style.fill = paint_in(value);
  if (name == "color") style.color = paint_in(value).color;
  if (name == "stroke-width")
    style.stroke_width = length_in(value, 100).value_or(style.stroke_width);
  if (name == "stroke-opacity") style.stroke_opacity = share_in(value, 1);
  if (name == "fill-opacity") style.fill_opacity = share_in(value, 1);
  if (name == "opacity") style.opacity = share_in(value, 1);
  if (name == "visibility") style.visible = value == "visible";
  if (name == "display") style.displayed = is_on;
  if (name == "vector-effect") style.width_is_unscaled = value == "non-scaling-stroke";
  if (name == "transform") style.transform = is_on ? value : "";
}

void set_properties(FirstStyle& style, std::string_view declarations) {
  while (!declarations.empty()) {
    std::string_view declaration = take_until(declarations, ";");
    const std::string_view name = take_until(declaration, ":");
    set_property(style, name, take_until(declaration, "!"));
  }
}

}  // namespace

void FirstCss::add(std::string_view text) {
  std::string_view css = texts_.emplace_back(without_comments(text));
  while (css.find('{') != std::string_view::npos) {
    std::string_view selectors = take_until(css, "{");
    selectors = trimmed(selectors.substr(selectors.rfind(';') + 1));  // past any @import
    const std::string_view declarations = take_block(css);
    while (!selectors.empty()) {
      const std::string_view selector = take_until(selectors, ",");
      if (selector.starts_with("@font-face")) continue;
      const auto classes = std::ranges::count(selector, '.');
      const bool has_tag = selector.find_first_of(".#*") != 0;
      const int specificity =
          (selector.starts_with('#') ? 4 : 0) + (classes > 0 ? 2 : 0) + (has_tag ? 1 : 0);
      rules_.emplace(selector, CssRule{specificity, rules_.size(), declarations});
    }
  }
}

FirstStyle FirstCss::style_of(pugi::xml_node element, const FirstStyle& parent) const {
  FirstStyle style = parent;
  style.opacity = 1;
  style.displayed = true;
  style.width_is_unscaled = false;
  style.transform.clear();
  for (const pugi::xml_attribute attribute : element.attributes())
    set_property(style, attribute.name(), trimmed(attribute.value()));

  if (!rules_.empty()) {
    const std::string tag(local_name(element.name()));
    std::vector<std::string> selectors{"*", tag,
                                       "#" + std::string(element.attribute("id").value())};
    for (std::string_view classes = element.attribute("class").value(); !classes.empty();) {
      const std::string name = "." + std::string(take_until(classes, " \t\r\n"));
      selectors.insert(selectors.end(), {name, tag + name});
    }
    std::vector<CssRule> matching;
    for (const std::string& selector : selectors) {
      for (auto [rule, end] = rules_.equal_range(selector); rule != end; ++rule)
        matching.push_back(rule->second);
    }
    std::ranges::sort(matching);
    for (const CssRule& rule : matching) set_properties(style, rule.declarations);
  }
  set_properties(style, without_comments(element.attribute("style").value()));
  style.opacity *= parent.opacity;
  return style;
}

}  // namespace inkfield::first_reader
