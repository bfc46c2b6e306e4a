#pragma once

#include <vector>

#include "geometry/curve.h"
#include "sim/forces/neighbours.h"

namespace inkfield {

/// One rule, in the form that the kernel reads.
struct PullCurve {
  /// The curve from one key to the next, over distance.
  struct CurvePiece {
    float start = 0;
    float per_distance = 0;
    float value = 0;
    float rise = 0;
  };

  /// `keys` must hold at least two keys, at positions from 0 (`nearest`) to 1 (`furthest`).
  PullCurve(double nearest, double furthest, const Curve& keys, bool blend_smoothly);

  double min_distance;
  double max_distance;
  std::vector<CurvePiece> pieces;
  bool smooth;
};

/// The value that the kernel finds at a distance within the range.
[[nodiscard]] double pull_at(const PullCurve& curve, double distance);

/// For each target, the sum over its neighbours of the curve's value times the direction to them.
[[nodiscard]] LanePoints sum_pulls(const PullCurve& curve, const Encounter& encounter);

}  // namespace inkfield
