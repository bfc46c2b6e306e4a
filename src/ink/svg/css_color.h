#pragma once

#include <optional>
#include <string_view>

#include "core/color.h"

namespace inkfield {

struct CssColor {
  Color color;
  double alpha = 1;
};

/// Parses a name, a hex code with or without alpha, `rgb()`, `hsl()` or the light side of
/// `light-dark()`.
[[nodiscard]] std::optional<CssColor> parse_css_color(std::string_view text);

/// The last word of a shorthand such as `background` that is a colour; empty if none is.
[[nodiscard]] std::string_view color_in(std::string_view words);

/// Each channel is from 0 to 1.
[[nodiscard]] Color color_of(double red, double green, double blue);

/// The colour that `top` gives when it is laid over `below`.
[[nodiscard]] Color blended(CssColor top, Color below);

}  // namespace inkfield
