// The style of an HTML element, over the defaults that browsers give its tag.

#pragma once

#include <array>

#include "svg/walk.h"

namespace inkfield {

struct HtmlStyle {
  std::shared_ptr<const Context> context;  // its fill is the colour of the text
  double text_align = 0;  // the share of a line's spare width that lies to its left
  std::string_view line_height{};
  double drop = 0;  // of its baseline, in user units
  /// What is declared for the properties from `Property::text_align` on.
  std::array<std::string_view, 13> layout{};

  [[nodiscard]] const Style& style() const { return context->style; }
  [[nodiscard]] std::string_view operator[](Property property) const;
  /// In user units, where 100% is `whole`.
  [[nodiscard]] std::optional<double> length_of(Property property, double whole) const;
  /// The four sides from `top` on, with the left and top ones as `low`.
  [[nodiscard]] Box sides_from(Property top, double whole) const;
  /// 0 for the start, 0.5 for the middle and 1 for the end.
  [[nodiscard]] double share_of(Property alignment) const;
  [[nodiscard]] double line_units() const;
};

/// What the HTML in a `<foreignObject>` inherits.
[[nodiscard]] HtmlStyle html_style_within(Walk& walk, pugi::xml_node foreign_object,
                                          const Context& context);
[[nodiscard]] HtmlStyle html_style_of(Walk& walk, pugi::xml_node element, const HtmlStyle& parent);

}  // namespace inkfield
