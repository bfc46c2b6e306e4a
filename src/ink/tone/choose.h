#pragma once

// Decides which stretches of which lines are inked.

#include <span>
#include <vector>
#include "tone/line.h"
#include "tone/residual.h"

namespace inkfield {

struct StrokeChoice {
  std::vector<Range> strokes;
  float gain = 0;
};

/// The stretches whose `gains` add up to the most, when each stretch costs `lift`. It is exact, but
/// for leaving out those under `shortest_stroke`.
[[nodiscard]] StrokeChoice best_strokes(std::span<const float> gains, float lift);

/// The error that a sample of a line adds by itself. Ink gains only where the residual is higher.
[[nodiscard]] float own_error(const Residual& residual);

/// Chooses the strokes of each line in use again, among all the others.
void revise(std::span<Line> lines, Residual& residual, float lift, const Progress& progress);

/// Inks unused lines, the most gainful first, until none gains anything.
void add_best(std::span<Line> lines, Residual& residual, float lift, const Progress& progress);

}  // namespace inkfield
