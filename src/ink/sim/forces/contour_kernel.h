// The contour force's arithmetic, for many particles at once.

#pragma once

#include <array>

#include "image/grid.h"

namespace inkfield {

/// The weights of three cells in a quadratic B-spline, and their slopes.
struct CellSpline {
  [[gnu::always_inline]] explicit CellSpline(double t)
      : weights{(1 - t) * (1 - t) / 2, 0.5 + t * (1 - t), t * t / 2}, slopes{t - 1, 1 - 2 * t, t} {}

  std::array<double, 3> weights;
  std::array<double, 3> slopes;
};

struct SplineValue {
  double value = 0;
  Point slope;
};

/// The smooth surface through three by three cells, at a place within the middle one. `cell(x, y)`
/// gives them.
[[gnu::always_inline]] inline SplineValue spline_over(const auto& cell, Point within,
                                                      Point cells_per_unit) {
  const CellSpline across(within.x);
  const CellSpline down(within.y);
  SplineValue sum;
  for (std::size_t y = 0; y < 3; ++y) {
    double value = 0;
    double rise = 0;
    for (std::size_t x = 0; x < 3; ++x) {
      const double known = cell(x, y);
      value += across.weights[x] * known;
      rise += across.slopes[x] * known;
    }
    sum.value += down.weights[y] * value;
    sum.slope +=
        {down.weights[y] * rise * cells_per_unit.x, down.slopes[y] * value * cells_per_unit.y};
  }
  return sum;
}

/// How the force steers, in world units.
struct Steering {
  double mm_per_unit = 1;
  double reach = 1;
  double strength = 1;
  double speed = 0;
  double turn = 1;  // -1 for anticlockwise
  bool goes_either_way = false;

  [[nodiscard]] [[gnu::always_inline]] double hold_at(double gap) const {
    const double part = gap / reach;
    const double share = 1 < part ? 1 : part;
    return strength * (1 - share * share * (3 - 2 * share));
  }
};

struct ContourBatch {
  static constexpr std::size_t most = 64;
  using Numbers = std::array<double, most>;

  std::size_t count = 0;
  // Each particle's place in the grid's cells, with a cell to every side, and its drift.
  alignas(64) Numbers x{};
  Numbers y{};
  Numbers drift_x{};
  Numbers drift_y{};
  // What is found.
  Numbers gap{};
  Numbers hold{};
  Numbers outward_x{};
  Numbers outward_y{};
};

/// Looks each particle up in the distances from an outline, and steers its drift.
void steer(const Grid& distances_mm, const Steering& steering, ContourBatch& batch);

}  // namespace inkfield
