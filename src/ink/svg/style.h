#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include "svg/measures.h"
#include "svg/properties.h"

namespace inkfield {

/// An element's properties, as they are written. One that nothing sets is empty.
struct Style {
  /// A custom property, and those that were set before it.
  struct Variables {
    std::vector<Declaration> own;
    std::shared_ptr<const Variables> inherited;
    std::string filled_in{};  // a value with its variables put in, which the style points into
  };

  std::array<std::string_view, static_cast<std::size_t>(Property::custom)> values{};
  FontSizes font{};
  bool has_root = false;  // it is the root's style, or inherits from that
  std::shared_ptr<const Variables> variables{};

  [[nodiscard]] std::string_view operator[](Property property) const {
    return values[static_cast<std::size_t>(property)];
  }
  [[nodiscard]] bool is(Property property, std::string_view word) const {
    return is_keyword((*this)[property], word);
  }
  /// Whether a property is set, to something other than "none" or "normal".
  [[nodiscard]] bool has(Property property) const {
    return !(*this)[property].empty() && !is(property, "none") && !is(property, "normal");
  }
  /// In user units, where 100% is `whole`.
  [[nodiscard]] double length_of(Property property, double whole, double fallback) const;
  /// From 0 to 1, and 1 if it is not set.
  [[nodiscard]] double opacity_of(Property property) const;
};

[[nodiscard]] Style computed_style(std::span<const Declaration> declarations, const Style& parent);

}  // namespace inkfield
