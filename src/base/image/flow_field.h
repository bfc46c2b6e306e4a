#pragma once

#include <functional>
#include <span>
#include <vector>
#include "core/progress.h"
#include "geometry/point.h"
#include "image/grid.h"

namespace inkfield {

/// A direction for lines at each place. Each is kept with its angle doubled, so that opposite
/// headings agree and directions can be averaged.
struct FlowField {
  Grid cosine;
  Grid sine;
  /// If it is set, a line ends before a step for which it holds.
  std::function<bool(Segment)> is_barred{};

  /// The unit vector along the flow at `p`, of the two the one nearer to `heading`. Zero if the
  /// flow has no direction there.
  [[nodiscard]] Point along(Point p, Point heading) const {
    const Point doubled{cosine.at(p), sine.at(p)};
    // This is the heading plus its mirror image in the flow.
    return unit(heading * length(doubled) + rotated(doubled, {heading.x, -heading.y}));
  }
};

/// The way that trails run over `box`, carried on smoothly to where there are none. Lengths are in
/// mm.
[[nodiscard]] FlowField flow_of(std::span<const Polyline> trails, const Box& box,
                                const Progress& progress);

/// Bends a flow to run along a picture's contours, the more the stronger they are.
[[nodiscard]] FlowField along_contours(const FlowField& flow, const Grid& picture, double follow,
                                       const Progress& progress);

[[nodiscard]] FlowField turned(FlowField flow, double degrees);

}  // namespace inkfield
