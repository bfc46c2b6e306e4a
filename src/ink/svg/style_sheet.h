#pragma once

#include <deque>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <unordered_map>
#include <vector>

#include "svg/properties.h"
#include "svg/selector.h"

namespace inkfield {

/// A document's `<style>` rules, as a browser applies them on a light screen.
class StyleSheet {
 public:
  void add(std::string_view css);

  /// What is declared for an element by its attributes, the rules and its `style`. Of two for one
  /// property, the later wins. They last as long as the sheet and the element.
  [[nodiscard]] std::vector<Declaration> declarations_for(pugi::xml_node element);

  /// Rules that may matter, but whose selector or condition is not understood.
  [[nodiscard]] std::size_t unread_rules() const { return unread_rules_; }

 private:
  struct Numbered {
    Declaration declaration;
    std::size_t order;
  };
  /// All that is declared under one selector, however often the file repeats that.
  struct Rule {
    Selector selector;
    std::map<std::tuple<Property, std::string_view, bool>, Numbered> declarations{};
  };

  void add_rules(std::string_view css, bool is_within_condition);
  void add_rule(std::string_view selectors, std::string_view block);
  void add_matching(pugi::xml_node element, std::vector<Declaration>& declarations) const;

  std::deque<std::string> texts_;           // which the declarations point into
  std::map<std::string_view, Rule> rules_;  // by their selectors' text
  std::unordered_map<std::string, std::vector<const Rule*>> by_key_;
  std::map<pugi::xml_node, std::string> uncommented_styles_;
  std::size_t declared_ = 0;
  std::size_t unread_rules_ = 0;
};

}  // namespace inkfield
