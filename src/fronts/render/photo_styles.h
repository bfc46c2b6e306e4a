// The styles that draw a photo by themselves, and its outlines.

#pragma once

#include <vector>

#include "recipe/scenes.h"
#include "tone/styles.h"

namespace inkfield {

/// One pen's part in a photo.
struct PenTurn {
  double degrees = 0;  // by which its lines are turned
  double share = 0;    // its place among the pens, from 0 to under 1
};

/// For waves, a squiggle, a scribble or a tour.
[[nodiscard]] std::vector<Polyline> styled_strokes(const ImageSettings& image, const ToneJob& job,
                                                   PenTurn turn,
                                                   const std::vector<Polyline>& trails,
                                                   const SceneContext& context);

/// The lines of a drawing, for the style `lines`, or else the outlines of a photo and its cutout.
[[nodiscard]] std::vector<Polyline> feature_lines(const Photo& photo, const ImageSettings& image,
                                                  double readiness, double nib_mm,
                                                  const SceneContext& context,
                                                  const Progress& progress);

}  // namespace inkfield
