#pragma once

#include <array>
#include <functional>
#include <span>

#include "core/parallel.h"
#include "sim/neighbour_grid.h"

namespace inkfield {

/// The most floats that a kernel works on at once.
constexpr std::size_t most_lanes = CellOrder::padding;

/// One vector from each lane of a kernel. It starts uninitialised, since zeroing shows in the
/// profile.
struct LanePoints {
  std::array<float, most_lanes> x;
  std::array<float, most_lanes> y;

  [[nodiscard]] Point operator[](std::size_t lane) const { return {x[lane], y[lane]}; }
};

/// A few particles, one for each lane, and all those that might be their neighbours.
struct Encounter {
  const NeighbourGrid* targets;
  Range block;  // of the targets' sorted order
  const NeighbourGrid* sources;
  std::span<const Range> runs;  // of the sources' sorted order
  Point period;                 // of the torus, or zero

  /// The particle in a lane.
  [[nodiscard]] std::size_t id(std::size_t lane) const {
    return targets->order().ids[block.begin + lane];
  }

  /// Prefetches the targets' entries of an array, which are scattered in memory.
  void prefetch(const auto* array) const {
    for (std::size_t lane = 0; lane < block.size(); ++lane) __builtin_prefetch(array + id(lane));
  }
};

/// Calls `meet`, on threads, with encounters that between them hold each target once.
void each_encounter(const NeighbourGrid& targets, const NeighbourGrid& sources, double reach,
                    const GridSpace& space, const Progress& progress,
                    const std::function<void(const Encounter&)>& meet);

/// How many floats a vector holds on the instruction set in use.
[[nodiscard]] std::size_t float_lanes();

}  // namespace inkfield
