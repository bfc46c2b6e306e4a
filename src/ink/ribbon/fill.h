#pragma once

#include <span>
#include <vector>

#include "drawing/drawing.h"
#include "ribbon/band.h"

namespace inkfield {

struct BandStroke {
  std::size_t pen = 0;
  Polyline line;
};

/// The strokes that ink a band out to its edge, and no further. `layers` give the pens.
[[nodiscard]] std::vector<BandStroke> fill_band(const Band& band, const BandStyle& style,
                                                std::span<const Layer> layers,
                                                const Progress& progress);

/// About how many points those strokes have before they are thinned.
[[nodiscard]] double points_to_fill(const Band& band, const BandStyle& style,
                                    std::span<const Layer> layers);

}  // namespace inkfield
