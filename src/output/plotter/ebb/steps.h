#pragma once

#include <cstdint>
#include "geometry/point.h"

namespace inkfield {

constexpr double axidraw_steps_per_mm = 80;  // at 1/16 step

/// The two motors' counters, or a change of them. Both motors take part in a move along x or y.
struct Steps {
  std::int64_t first = 0;
  std::int64_t second = 0;

  bool operator==(const Steps&) const = default;
};

constexpr Steps operator-(Steps a, Steps b) { return {a.first - b.first, a.second - b.second}; }

[[nodiscard]] Steps nearest_steps(Point p, double steps_per_mm);
[[nodiscard]] Point place_of(Steps steps, double steps_per_mm);

}  // namespace inkfield
