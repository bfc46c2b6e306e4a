#pragma once

#include "geometry/point.h"

namespace inkfield {

/// An arc of the disc's rim as chords that stray at most `tolerance` from it.
/// A sweep of 360 degrees ends exactly where it starts.
[[nodiscard]] Polyline arc(Disc disc, double start_degrees, double sweep_degrees, double tolerance);

/// A dot, as a stroke just long enough that no plotter's software drops it. In mm.
[[nodiscard]] Polyline dot_at(Point p);

}  // namespace inkfield
