#pragma once

#include <span>

#include "drawing/drawing.h"
#include "geometry/mask.h"
#include "ribbon/band.h"

namespace inkfield {

/// One family's bands, from the back to the front.
struct BandPile {
  std::vector<Band> bands;
  BandStyle style;
  std::optional<double> hides_mm;  // the clean paper round each, in what lies behind it
  std::vector<Mask> masks;         // what these cut away hides nothing
};

/// Inks the bands in the last of `drawings`. Those before it lie behind.
void draw_bands(const BandPile& pile, const InkArea& area, std::span<Drawing> drawings,
                const Progress& progress);

}  // namespace inkfield
