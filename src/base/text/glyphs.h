// The letters of a single-stroke font.

#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "geometry/point.h"

namespace inkfield {

// These are in the fonts' units, whose y runs down from the baseline.
constexpr double capital_height = 21;
constexpr double em_height = 30;

struct Glyph {
  double width = 0;
  std::vector<Polyline> strokes;  // from the left end of the baseline
};

using Glyphs = std::map<char32_t, Glyph>;

struct StrokeFace {
  Glyphs glyphs;
  std::map<std::pair<char32_t, char32_t>, double> kerning{};  // added between the two
  double capital = capital_height;
  double slant = 0;    // of its stems: across, for each unit up
  bool joins = false;  // its letters run into each other
  bool is_rounded =
      false;  // its strokes are coarse polygons, whose gentle corners stand for curves
};

/// The glyph for a character with the combining marks that follow it. None if the face lacks any of
/// them.
[[nodiscard]] std::optional<Glyph> glyph_for(std::u32string_view letter, const StrokeFace& face);

/// The one character that stands for a letter with its marks, or 0.
[[nodiscard]] char32_t composed(std::u32string_view letter);

[[nodiscard]] Polyline small_ring(Point center, double radius);

/// A glyph with more strokes, which are scaled and then moved to `at`.
[[nodiscard]] Glyph with_strokes(Glyph glyph, std::vector<Polyline> more, Point at = {},
                                 Point scale = {1, 1});

}  // namespace inkfield
