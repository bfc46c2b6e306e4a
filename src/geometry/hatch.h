#pragma once

#include <vector>

#include "core/progress.h"
#include "geometry/rings.h"

namespace inkfield {

/// The stretches inside an area of parallel lines, line by line. The lines run at `degrees`, and
/// lie evenly about the area's middle.
[[nodiscard]] std::vector<Segment> spans_of(const Rings& area, double spacing, double degrees);

/// Those stretches as strokes. With `zigzag`, a stroke follows the outline on to the next line,
/// where that is near.
[[nodiscard]] std::vector<Polyline> hatching(const Rings& area, double spacing, double degrees,
                                             bool zigzag, const Progress& progress = no_progress);

}  // namespace inkfield
