// The correction for overlaps, for styles that draw all their ink at once.

#pragma once

#include <functional>
#include <vector>

#include "geometry/clip.h"
#include "tone/residual.h"

namespace inkfield {

/// Strokes in nibs, with their samples at most a nib apart.
using Sketch = std::vector<SampleList>;

/// Calls `draw` once, and again for each of `gains`. In between, that share of what the sketch's
/// true coverage falls short of the target is added to the residual's aim.
[[nodiscard]] Sketch corrected_sketch(Residual& residual, std::initializer_list<float> gains,
                                      const Progress& progress,
                                      const std::function<Sketch()>& draw);

/// Stretches a sketch as a sheet of rubber, away from where it is too dark. Lines that did not
/// cross do not come to, and none leaves `frame`.
void even_out(Sketch& sketch, const Residual& residual, const Canvas& frame,
              const Progress& progress);

/// The parts of a sketch that lie on the photo and its bleed, where some ink is wanted.
[[nodiscard]] Sketch without_blanks(const Sketch& sketch, const Grid& wanted);

[[nodiscard]] std::vector<Polyline> strokes_in_mm(const Sketch& sketch, const NibSpace& space,
                                                  const Progress& progress);

}  // namespace inkfield
