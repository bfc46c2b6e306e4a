#pragma once

#include <span>

#include "sim/forces/neighbours.h"

namespace inkfield {

struct FloatPair {
  float x = 0;
  float y = 0;
};

/// Sums over each target's neighbours.
struct Company {
  LanePoints away;  // from those that are too close, each by one over its distance
  LanePoints velocity;
  LanePoints offset;
};

/// `velocities` are the sources', in their sorted order.
[[nodiscard]] Company survey(const Encounter& encounter, double range, double too_close,
                             std::span<const FloatPair> velocities);

/// The offset to each target's nearest source within `range`, or zero.
[[nodiscard]] LanePoints toward_nearest(const Encounter& encounter, double range);

}  // namespace inkfield
