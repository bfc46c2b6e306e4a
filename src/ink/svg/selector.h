#pragma once

#include <array>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

/// What a selector asks of one element.
struct SelectorTest {
  enum class Kind : std::uint8_t { tag, attribute, first_child, last_child, root, never };

  Kind kind = Kind::tag;
  std::string name{};   // of the tag or the attribute
  char comparison = 0;  // the character before an attribute's "=", or that itself; 0 for any value
  std::string value{};
  bool is_negated = false;
};

struct Selector {
  struct Step {
    char combinator = ' ';  // between the step before and this one: ' ', '>' or '+'
    std::vector<SelectorTest> tests{};
  };

  std::vector<Step> steps;
  std::array<int, 3> specificity{};  // ids, then classes and their like, then tags
};

/// Unset if the selector has a form that is not read.
[[nodiscard]] std::optional<Selector> parse_selector(std::string_view text);

[[nodiscard]] bool matches(const Selector& selector, pugi::xml_node element);

/// "#id", ".class", a tag or "*". An element can match only if this is among its `selector_keys`.
[[nodiscard]] std::string key_of(const Selector& selector);
[[nodiscard]] std::vector<std::string> selector_keys(pugi::xml_node element);

}  // namespace inkfield
