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

/// A batch of boids, each with a way that it wishes to go.
struct Helms {
  static constexpr std::size_t most = 64;

  void set(std::size_t i, FloatPair wish, Point velocity, double max_speed) {
    x[i] = wish.x;
    y[i] = wish.y;
    velocity_x[i] = velocity.x;
    velocity_y[i] = velocity.y;
    top_speed[i] = max_speed;
  }
  [[nodiscard]] Point operator[](std::size_t i) const { return {x[i], y[i]}; }

  std::array<double, most> x{};
  std::array<double, most> y{};
  std::array<double, most> velocity_x{};
  std::array<double, most> velocity_y{};
  std::array<double, most> top_speed{};
};

/// Replaces each of `count` wishes by the acceleration that turns its boid that way at top speed.
void steer(Helms& helms, std::size_t count, double max_force);

}  // namespace inkfield
