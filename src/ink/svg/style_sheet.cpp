#include "svg/style_sheet.h"

#include <algorithm>

#include "core/text.h"

namespace inkfield {
namespace {

/// Whether the rules within an at-rule apply. Unset if that is not known.
std::optional<bool> at_rule_applies(std::string_view prelude) {
  std::string rule = lower_case(prelude);
  std::erase(rule, ' ');
  if (rule == "@mediascreen" || rule == "@mediaall" || rule == "@media(prefers-color-scheme:light)")
    return true;
  for (const char* const unseen :
       {"font-face", "keyframes", "@page", "@mediaprint", "scheme:dark"}) {
    if (rule.find(unseen) != std::string::npos) return false;
  }
  return std::nullopt;
}

}  // namespace

void StyleSheet::add(std::string_view css) {
  add_rules(texts_.emplace_back(without_comments(css)), false);
}

void StyleSheet::add_rules(std::string_view css, bool is_within_condition) {
  while (!css.empty()) {
    std::string_view statements = take_css_until(css, "{");
    std::string_view prelude;
    while (!statements.empty()) {
      prelude = take_css_until(statements, ";");
      if (prelude.starts_with("@import") && prelude.find("font") == std::string_view::npos)
        ++unread_rules_;
    }
    const std::string_view block = take_css_until(css, "}");
    if (block.empty()) continue;
    if (!prelude.starts_with('@')) {
      add_rule(prelude, block);
      continue;
    }
    const std::optional<bool> applies = at_rule_applies(prelude);
    if (applies == true && !is_within_condition) {
      add_rules(block, true);
    } else if (applies != false) {
      ++unread_rules_;
    }
  }
}

void StyleSheet::add_rule(std::string_view selectors, std::string_view block) {
  std::vector<Declaration> declarations;
  add_declarations(block, declarations);
  while (!selectors.empty() && !declarations.empty()) {
    const std::string_view text = take_css_until(selectors, ",");
    if (!rules_.contains(text)) {
      const std::optional<Selector> selector = parse_selector(text);
      if (!selector || text.empty()) {
        ++unread_rules_;
        continue;
      }
      by_key_[key_of(*selector)].push_back(&(rules_[text] = {*selector}));
    }
    for (const Declaration& d : declarations)
      rules_[text].declarations[{d.property, d.custom_name, d.is_important}] = {d, declared_++};
  }
}

void StyleSheet::add_matching(pugi::xml_node element,
                              std::vector<Declaration>& declarations) const {
  std::vector<std::pair<const Rule*, const Numbered*>> matching;
  for (const std::string& key : selector_keys(element)) {
    const auto candidates = by_key_.find(key);
    if (candidates == by_key_.end()) continue;
    for (const Rule* const rule : candidates->second) {
      if (!matches(rule->selector, element)) continue;
      for (const auto& [name, numbered] : rule->declarations)
        matching.emplace_back(rule, &numbered);
    }
  }
  std::ranges::sort(matching, {}, [](const auto& match) {
    return std::pair(match.first->selector.specificity, match.second->order);
  });
  for (const auto& [rule, numbered] : matching) declarations.push_back(numbered->declaration);
}

std::vector<Declaration> StyleSheet::declarations_for(pugi::xml_node element) {
  std::vector<Declaration> declarations;
  std::string_view style;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    if (name == "style") style = attribute.value();
    if (const auto property = property_of_attribute(name))
      declarations.push_back({*property, trimmed(attribute.value())});
    if (name == "xml:space" && attribute.value() == std::string_view("preserve"))
      declarations.push_back({Property::white_space, "pre"});
  }
  if (!rules_.empty()) add_matching(element, declarations);
  if (style.find("/*") != std::string_view::npos)
    style = uncommented_styles_.try_emplace(element, without_comments(style)).first->second;
  add_declarations(style, declarations);
  if (std::ranges::any_of(declarations, &Declaration::is_important))
    std::ranges::stable_sort(declarations, {}, &Declaration::is_important);
  return declarations;
}

}  // namespace inkfield
