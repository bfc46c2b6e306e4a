#pragma once

#include <deque>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/color.h"
#include "geometry/rings.h"

namespace inkfield {

struct Paint {
  Color color;
  double alpha = 1;  // zero for none
  bool is_current_color = false;
  bool is_plain = true;  // and not a gradient, a pattern, or a colour that we cannot read
};

/// The properties that matter to a pen.
struct Style {
  Paint stroke{{}, 0};
  Paint fill;
  Color color;
  double stroke_width = 1;  // user units
  double stroke_opacity = 1;
  double fill_opacity = 1;
  double opacity = 1;  // of the element and all its ancestors together
  FillRule fill_rule = FillRule::nonzero;
  bool visible = true;
  bool dashed = false;
  bool has_markers = false;
  // These are the element's own, and not inherited.
  bool displayed = true;
  bool clipped = false;
  bool filtered = false;
  bool width_is_unscaled = false;
  std::string transform;
};

/// A document's `<style>` rules for one tag, class or id, which is all that drawing programs write.
class StyleSheet {
 public:
  void add(std::string_view text);

  /// Computes an element's style from the parent's style, the element's attributes, the rules, and
  /// last its `style`.
  [[nodiscard]] Style style_of(pugi::xml_node element, const Style& parent) const;

  std::size_t unread_rules = 0;

 private:
  struct CssRule {
    int specificity;
    std::size_t order;
    std::string_view declarations;
    auto operator<=>(const CssRule&) const = default;
  };

  std::deque<std::string> texts_;              // which the rules point into
  std::multimap<std::string, CssRule> rules_;  // by selector
};

}  // namespace inkfield
