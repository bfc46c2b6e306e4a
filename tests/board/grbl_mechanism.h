// The carriage and the pen of a virtual GRBL machine, and what they leave on the paper.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/point.h"

namespace inkfield::virtual_grbl {

using Axes = std::array<double, 3>;  // X, Y and Z, in mm

enum class Lift : std::uint8_t {
  z_upward,    // the paper is at Z 0
  z_downward,  // at Z 4, and a spring pulls the pen to 0 when the motors are off
  servo,       // down while the spindle output is on
  idle_servo,  // the same, but with no pulses it stays as it is
  servo_by_z,  // up at any Z of 0.1 or more
};

struct Mechanism {
  Lift lift = Lift::z_upward;
  Axes place{};  // where it truly is, whatever the board has counted
  bool is_output_on = false;
  bool had_wide_pulses = false;

  std::vector<Polyline> ink;
  double ink_mm = 0;
  double deepest_mm = 0;  // that the pen's holder went on, once the pen was on the paper
  Box reach;

  [[nodiscard]] double depth_mm() const {
    if (lift == Lift::servo) return is_output_on ? 0 : -1;
    if (lift == Lift::idle_servo) return had_wide_pulses ? 0 : -1;
    if (lift == Lift::servo_by_z) return place[2] < 0.1 ? 0 : -1;
    return lift == Lift::z_upward ? -place[2] : place[2] - 4;
  }
  [[nodiscard]] bool is_pen_down() const { return depth_mm() > -0.01; }

  void move_by(const Axes& way) {
    const Point from{place[0], place[1]};
    const bool was_down = is_pen_down();
    for (std::size_t axis = 0; axis < 3; ++axis) place.at(axis) += way.at(axis);
    const Point to{place[0], place[1]};
    reach.include(to);
    deepest_mm = std::max(deepest_mm, depth_mm());
    if ((!was_down && !is_pen_down()) || from == to) return;
    if (ink.empty() || ink.back().back() != from) ink.push_back({from});
    ink.back().push_back(to);
    ink_mm += distance(from, to);
  }

  void lose_power() {
    is_output_on = false;
    if (lift == Lift::z_downward) place[2] = 0;
  }
};

}  // namespace inkfield::virtual_grbl
