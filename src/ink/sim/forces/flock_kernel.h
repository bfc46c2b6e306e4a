#pragma once

#include <span>

#include "sim/forces/force.h"
#include "sim/forces/neighbours.h"

namespace inkfield {

/// Unlike a `Point`, a FloatPair or a DoublePair can be left uninitialised.
struct FloatPair {
  float x;
  float y;
};
struct DoublePair {
  double x;
  double y;
};

/// Sums over each target's neighbours.
struct NeighbourSums {
  LanePoints away;  // from those that are too close, each by one over its distance
  LanePoints velocity;
  LanePoints offset;
};

/// Sums over each target's neighbours within `range`. `velocities` are the sources', in their
/// sorted order.
[[nodiscard]] NeighbourSums sum_neighbours(const Encounter& encounter, double range,
                                           double too_close, std::span<const FloatPair> velocities);

/// The offset to each target's nearest source within `range`, or zero.
[[nodiscard]] LanePoints toward_nearest(const Encounter& encounter, double range);

/// A desired direction for each target, and its weight.
struct Urge {
  LanePoints wish;
  double weight;
};

/// For each target, the weighted sum of the accelerations that steer it toward each desired
/// direction at top speed. It goes into `steering`, at the target's slot.
void steer(const Encounter& encounter, std::span<const Urge> urges, const StepState& now,
           double max_force, std::span<DoublePair> steering);

}  // namespace inkfield
