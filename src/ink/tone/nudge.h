#pragma once

#include <span>
#include "tone/line.h"
#include "tone/residual.h"

namespace inkfield {

/// Moves the strokes sideways toward where ink is wanted, in `steps` steps. That evens out their
/// spacing and draws them to dark features. Each moves as one over about `stiff_nibs`. The residual
/// is up to date afterwards.
void nudge(std::span<Line> lines, Residual& residual, int steps, double stiff_nibs,
           const Progress& progress);

}  // namespace inkfield
