#pragma once

// The single-stroke font: Hershey's simplex for ASCII, and our own marks and letters beyond that.

#include <optional>
#include <string_view>
#include <vector>

#include "geometry/point.h"

namespace inkfield {

/// The height of a capital in the font's units, whose y runs down from the baseline.
constexpr double capital_height = 21;

struct Glyph {
  double width = 0;
  std::vector<Polyline> strokes;  // from the left end of the baseline
};

/// The glyph for a character with the combining marks that follow it. None if the font lacks any of
/// them.
[[nodiscard]] std::optional<Glyph> glyph_for(std::u32string_view letter);

/// The Hershey simplex font data, with one line for each character from the space on.
extern const std::string_view hershey_simplex;

}  // namespace inkfield
