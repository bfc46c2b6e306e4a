// A quick likeness of a picture, to show while its settings change.

#pragma once

#include "render/picture.h"

namespace inkfield {

struct DraftSettings {
  double coarseness = 1;  // how many times fewer, and wider, the lines may be
  double growth = 1;      // the share of each simulation's steps that is run
};

/// The picture without its plotting passes. It is made coarser only where that keeps its
/// composition, which rules out particles that act on each other and frames that are fitted.
[[nodiscard]] Picture draw_draft(Recipe recipe, DraftSettings settings, const Progress& progress,
                                 const Cache& cache = {});

}  // namespace inkfield
