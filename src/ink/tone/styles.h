// The ways of inking a target that need no trails. Each takes the share of the paper to ink, over a
// box in mm, and gives strokes in mm that may stray a little beyond it.

#pragma once

#include <span>
#include <vector>

#include "geometry/clip.h"
#include "image/grid.h"
#include "random/stream.h"

namespace inkfield {

/// What one pen is asked to draw.
struct ToneJob {
  const Grid* target;
  double nib_mm;
  Canvas frame;  // the part of the canvas that the photo covers
  Stream random;
  const Progress* progress;
};

/// Fronts that spread from `starts`, and slow down in the dark.
[[nodiscard]] std::vector<Polyline> waves(const ToneJob& job, const std::vector<Polyline>& starts);

/// A line for a squiggle to run along.
struct Track {
  Polyline line;
  std::size_t number = 0;  // among its neighbours; pale tones leave out the odd ones first
};

/// One turn of the spiral to a track. `shift` is a share of the pitch.
[[nodiscard]] std::vector<Track> spiral_tracks(const Canvas& frame, double pitch_mm, double shift);
[[nodiscard]] std::vector<Track> row_tracks(const Box& box, double pitch_mm, double degrees,
                                            double shift);

/// A wave along each track, which grows in height and then in frequency. If it `may_lift`, tracks
/// pause where even a straight line would be too dark.
[[nodiscard]] std::vector<Polyline> squiggle(const ToneJob& job, std::span<const Track> tracks,
                                             double pitch_mm, bool may_lift);

/// Loose loops along a wandering path.
[[nodiscard]] std::vector<Polyline> scribble(const ToneJob& job);

/// One closed line that never crosses itself, and stays within the frame.
[[nodiscard]] std::vector<Polyline> tour(const ToneJob& job);

}  // namespace inkfield
