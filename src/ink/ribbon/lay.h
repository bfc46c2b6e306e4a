#pragma once

#include <span>
#include <vector>

#include "geometry/clip.h"
#include "geometry/mask.h"
#include "ribbon/band.h"

namespace inkfield {

/// What one family offers.
struct BandOffer {
  std::vector<Spine> spines;
  std::optional<double> pack;  // mm
  std::vector<Mask> masks;
};

/// The bands of each family. Those that pack keep only the stretches that have room, the widest
/// first.
[[nodiscard]] std::vector<std::vector<Band>> lay_bands(std::span<const BandOffer> offers,
                                                       const InkArea& area,
                                                       const Progress& progress);

}  // namespace inkfield
