#pragma once

#include "geometry/point.h"

namespace inkfield {

/// An arc of the disc's rim as chords that stray at most `tolerance` from it.
/// A sweep of 360 degrees ends exactly where it starts.
[[nodiscard]] Polyline arc(Disc disc, double start_degrees, double sweep_degrees, double tolerance);

/// A dot, as a stroke just long enough that no plotter's software drops it. In mm.
[[nodiscard]] Polyline dot_at(Point p);

/// Whether a stroke is too small for a file to hold: under 0.005 mm across.
[[nodiscard]] bool is_speck(const Polyline& stroke);

/// Whether a stroke is no larger than a dot.
[[nodiscard]] bool is_dot(const Polyline& stroke);

/// Whether a stroke ends exactly where it starts.
[[nodiscard]] inline bool is_loop(const Polyline& stroke) {
  return stroke.front() == stroke.back();
}

}  // namespace inkfield
