// Coats of ink, as the paper feels them. A coat is each arrival of any part of a nib over a point,
// and each further nib's width of line that is drawn while it stays there. A dot is one coat.

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>
#include "drawing/drawing.h"
#include "geometry/capsule.h"
#include "geometry/tiled_raster.h"

namespace inkfield {

using CoatRaster = TiledRaster<std::uint16_t>;

inline void add_coats(std::uint16_t& cell, int coats) {
  cell = static_cast<std::uint16_t>(
      std::min<int>(cell + coats, std::numeric_limits<std::uint16_t>::max()));
}

using CoatCount = std::function<void(const Pen&, std::span<const Polyline>, CoatRaster&)>;

/// The sum of what `count` adds for all the strokes. Two threads each take some, on rasters of
/// their own; more would take too much memory.
[[nodiscard]] CoatRaster sum_coats(const Drawing& drawing, const SampleGrid& grid,
                                   const Progress& progress, const CoatCount& count);

/// How much less than its width a nib counts as, in mm. Lines that only touch then do not overlap,
/// however a file rounds them. The nib has not left a point, though, until its whole width has.
constexpr double nib_allowance = 0.01;

/// The pitch, in mm, of samples that see each of a drawing's pens, and number at most
/// `most_samples`.
[[nodiscard]] double coat_pitch(const Drawing& drawing, double most_samples);

/// At least the angle between two unit vectors, up to a right angle. It needs no trigonometry,
/// which could vary between machines.
[[nodiscard]] inline double angle_bound(Point a, Point b) {
  return dot(a, b) > 0 ? 2 * std::abs(cross(a, b)) / (1 + dot(a, b)) : 2;
}

/// The most radians that a line may turn under a nib of `width` less `allowance`, and still pass
/// any point within `width`: a line that turns through a is at most 1 / cos(a / 2) times its chord.
[[nodiscard]] inline double gentle_turn(double width, double allowance) {
  return std::sqrt(8 * allowance / width);
}

/// The most coats on any sample point in each square of the page's millimetre grid, row by row.
struct CoatMap {
  std::size_t columns = 0;
  std::vector<std::uint16_t> coats;  // counted up to 65,535
};

[[nodiscard]] CoatMap worst_coats(const Drawing& drawing, const Progress& progress = no_progress);
[[nodiscard]] double peak_coats(const Drawing& drawing, const Progress& progress = no_progress);

}  // namespace inkfield
