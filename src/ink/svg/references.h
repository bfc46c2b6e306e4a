#pragma once

#include <map>
#include <pugixml.hpp>
#include <string_view>

namespace inkfield {

/// What a document's addresses name within it. The document must outlive this.
class References {
 public:
  /// Records a node's id. Call it for every node before `target_of` or `check_expansion`.
  void add(pugi::xml_node node);

  /// The element that `use` refers to. Empty if it names nothing in this document.
  [[nodiscard]] pugi::xml_node target_of(pugi::xml_node use) const;

  /// The element that a text such as "url(#a) red" starts by naming, which is removed from the
  /// text.
  [[nodiscard]] pugi::xml_node take_url(std::string_view& text) const;

  /// Refuses a document that would be too large or too deep with each `use` copied, and copies
  /// none.
  void check_expansion(pugi::xml_node root) { (void)expanded_size(root, 0); }

 private:
  [[nodiscard]] pugi::xml_node at(std::string_view address) const;
  std::size_t expanded_size(pugi::xml_node element, int depth);

  std::map<std::string_view, pugi::xml_node> by_id_;
  std::map<pugi::xml_node, std::size_t> sizes_;
};

}  // namespace inkfield
