#pragma once

#include <vector>

#include "core/progress.h"
#include "geometry/rings.h"

namespace inkfield {

/// What hides the ink behind: `outline`, once that is grown by `growth_mm`.
struct Silhouette {
  Rings outline;
  double growth_mm = 0;
};

/// The area within `margin_mm` of some lines, with the gaps between them closed up to `gap_mm`.
[[nodiscard]] Silhouette silhouette_of(const std::vector<Polyline>& lines, double margin_mm,
                                       double gap_mm, const Progress& progress = no_progress);

}  // namespace inkfield
