#include "svg/selector.h"

#include <algorithm>
#include <span>

#include "core/limits.h"
#include "core/text.h"
#include "svg/measures.h"
#include "svg/properties.h"

namespace inkfield {
namespace {

using TestKind = SelectorTest::Kind;
constexpr std::string_view css_blanks = " \t\r\n";

std::string take_identifier(std::string_view& text) {
  std::string name;
  while (!text.empty() && text.substr(0, 1).find_first_of(" \t\r\n.#[:>+~*()|") != 0) {
    if (text[0] == '\\' && text.size() > 1) text.remove_prefix(1);
    name += text[0];
    text.remove_prefix(1);
  }
  return name;
}

SelectorTest attribute_test(std::string_view text) {
  if (text.find('=') == std::string_view::npos) return {TestKind::attribute, std::string(text)};
  std::string_view name = take_until(text, "=");
  const bool has_sign = !name.empty() && name.find_last_of("~|^$*") == name.size() - 1;
  const char comparison = has_sign ? name.back() : '=';
  name = trimmed(name.substr(0, name.size() - (has_sign ? 1 : 0)));
  return {TestKind::attribute, std::string(name), comparison, std::string(unquoted(trimmed(text)))};
}

std::optional<SelectorTest> pseudo_class_test(const std::string& name) {
  if (name == "first-child") return SelectorTest{TestKind::first_child};
  if (name == "last-child") return SelectorTest{TestKind::last_child};
  if (name == "root") return SelectorTest{TestKind::root};
  // No picture shows these, and an empty name is that of a pseudo-element.
  if (name.empty() || name == "hover" || name == "active" || name == "target" ||
      name == "visited" || name.starts_with("focus"))
    return SelectorTest{TestKind::never};
  return std::nullopt;
}

std::optional<SelectorTest> take_test(std::string_view& text, std::array<int, 3>& specificity) {
  const char sign = text[0];
  if (std::string_view("#.[:").find(sign) == std::string_view::npos) {
    const std::string tag = take_identifier(text);
    ++specificity[2];
    return tag.empty() ? std::nullopt : std::optional(SelectorTest{TestKind::tag, tag});
  }
  text.remove_prefix(1);
  ++specificity[sign == '#' ? 0 : 1];
  if (sign == '[') return attribute_test(take_css_until(text, "]"));
  const std::string name = take_identifier(text);
  if (sign == ':') return pseudo_class_test(name);
  return SelectorTest{TestKind::attribute, sign == '#' ? "id" : "class", sign == '#' ? '=' : '~',
                      name};
}

std::optional<SelectorTest> take_negation(std::string_view& text, std::array<int, 3>& specificity) {
  take_until(text, "(");
  std::string_view inner = take_css_until(text, ")");
  std::optional<SelectorTest> test = inner.empty() ? std::nullopt : take_test(inner, specificity);
  if (!test || !inner.empty()) return std::nullopt;
  test->is_negated = true;
  return test;
}

pugi::xml_node element_beside(pugi::xml_node node, bool is_before) {
  do {
    node = is_before ? node.previous_sibling() : node.next_sibling();
  } while (!node.empty() && node.type() != pugi::node_element);
  return node;
}

bool has_attribute(pugi::xml_node element, const SelectorTest& test) {
  const pugi::xml_attribute attribute = element.attribute(test.name.c_str());
  if (attribute.empty()) return false;
  const std::string_view value = attribute.value();
  switch (test.comparison) {
    case '=': return value == test.value;
    case '~': return std::ranges::count(split(value, css_blanks), test.value) > 0;
    case '|': return value == test.value || value.starts_with(test.value + "-");
    case '^': return value.starts_with(test.value);
    case '$': return value.ends_with(test.value);
    default: return value.find(test.value) != std::string_view::npos;
  }
}

bool passes(pugi::xml_node element, const SelectorTest& test) {
  switch (test.kind) {
    case TestKind::tag: return local_name(element.name()) == test.name;
    case TestKind::attribute: return has_attribute(element, test);
    case TestKind::first_child: return element_beside(element, true).empty();
    case TestKind::last_child: return element_beside(element, false).empty();
    case TestKind::root: return element.parent().type() == pugi::node_document;
    case TestKind::never: break;
  }
  return false;
}

/// `nor_any_ancestor` ends the search, which could else take exponential time.
enum class SelectorMatch : std::uint8_t { yes, no, nor_any_ancestor };

SelectorMatch match_steps(std::span<const Selector::Step> steps, pugi::xml_node element) {
  if (element.type() != pugi::node_element ||
      !std::ranges::all_of(steps.back().tests, [&](const SelectorTest& test) {
        return passes(element, test) != test.is_negated;
      }))
    return SelectorMatch::no;
  const auto before = steps.first(steps.size() - 1);
  if (before.empty()) return SelectorMatch::yes;
  if (steps.back().combinator == '>') return match_steps(before, element.parent());
  if (steps.back().combinator == '+') return match_steps(before, element_beside(element, true));
  for (element = element.parent(); !element.empty(); element = element.parent()) {
    if (const SelectorMatch match = match_steps(before, element); match != SelectorMatch::no)
      return match;
  }
  return SelectorMatch::nor_any_ancestor;
}

}  // namespace

std::optional<Selector> parse_selector(std::string_view text) {
  Selector selector{{{}}};
  while (!text.empty() && selector.steps.size() <= limits::svg_depth) {
    const std::size_t gap = std::min(text.find_first_not_of(" \t\r\n>+"), text.size());
    if (gap > 0) {
      const std::string_view sign = trimmed(text.substr(0, gap));
      selector.steps.push_back({sign.empty() ? ' ' : sign[0]});
      text.remove_prefix(gap);
    } else if (text[0] == '*') {
      text.remove_prefix(1);
    } else {
      const auto test =
          (text.starts_with(":not(") ? take_negation : take_test)(text, selector.specificity);
      if (!test) return std::nullopt;
      selector.steps.back().tests.push_back(*test);
      if (test->kind == TestKind::never && !test->is_negated) return selector;
    }
  }
  return text.empty() ? std::optional(selector) : std::nullopt;
}

bool matches(const Selector& selector, pugi::xml_node element) {
  return match_steps(selector.steps, element) == SelectorMatch::yes;
}

std::string key_of(const Selector& selector) {
  std::string key = "*";
  for (const SelectorTest& test : selector.steps.back().tests) {
    if (test.is_negated) continue;
    if (test.name == "id" && test.comparison == '=') return "#" + test.value;
    if (test.name == "class" && test.comparison == '~') key = "." + test.value;
    if (test.kind == TestKind::tag) key = test.name;
  }
  return key;
}

std::vector<std::string> selector_keys(pugi::xml_node element) {
  std::vector<std::string> keys{"*", std::string(local_name(element.name())),
                                "#" + std::string(element.attribute("id").value())};
  for (const std::string_view name : split(element.attribute("class").value(), css_blanks))
    keys.push_back("." + std::string(name));
  return keys;
}

}  // namespace inkfield
