// Particles that a field of three formulas carries through space.

#pragma once

#include "geometry/point3.h"
#include "sim/forces/all.h"
#include "sim/moment.h"

namespace inkfield {

struct SpaceTrail {
  std::size_t family = 0;
  std::size_t pen = 0;
  SpaceLine line;  // world units
  int first_step = 0;
};

struct SpaceRun {
  std::vector<SpaceTrail> trails;
  Particles particles;  // at the end
};

/// Runs all the steps. The forces must be such that `moves_in_space`.
[[nodiscard]] SpaceRun run_in_space(std::span<const Family> families, const Forces& forces,
                                    const World& world, const Progress& progress);

/// The part of a trail that a frame shows.
[[nodiscard]] SpaceLine part_in(const Moment& moment, const SpaceTrail& trail,
                                const SimulationSettings& settings);

}  // namespace inkfield
