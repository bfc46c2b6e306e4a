#pragma once

#include <deque>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/color.h"

namespace inkfield::first_reader {

struct FirstPaint {
  Color color;
  double alpha = 1;  // zero for none
  bool is_current_color = false;
  bool is_plain = true;  // and not a gradient, a pattern, or a colour that we cannot read
};

/// The properties that matter to a pen.
struct FirstStyle {
  FirstPaint stroke{{}, 0};
  FirstPaint fill;
  Color color;
  double stroke_width = 1;  // user units
  double stroke_opacity = 1;
  double fill_opacity = 1;
  double opacity = 1;  // of the element and all its ancestors together
  bool visible = true;
  // These are the element's own, and not inherited.
  bool displayed = true;
  bool width_is_unscaled = false;
  std::string transform;
};

/// A document's `<style>` rules for one tag, class or id.
class FirstCss {
 public:
  void add(std::string_view text);

  /// Computes an element's style from the parent's style, the element's attributes, the rules, and
  /// last its `style`.
  [[nodiscard]] FirstStyle style_of(pugi::xml_node element, const FirstStyle& parent) const;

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

}  // namespace inkfield::first_reader
