// What a pen's moves cost, in the mm of straight line that it draws in the same time.

#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/point.h"

namespace inkfield {

struct PenTiming {
  double speed = 0;         // mm/s
  double acceleration = 0;  // mm/s²
  double corner_mm = 0;     // the junction deviation, which sets the speed through a corner
  double travel_speed = 0;  // with the pen up, as is the next
  double travel_acceleration = 0;
  double lift_seconds = 0;  // up and down again

  /// Slowing to a stop, and getting back to speed.
  [[nodiscard]] double stop_mm() const { return speed * speed / acceleration; }

  /// Slowing for a corner between two unit headings.
  [[nodiscard]] double turn_mm(Point before, Point after) const {
    const double straightness = std::sqrt(std::max(0.0, (1 + dot(before, after)) / 2));
    if (straightness > 0.9999) return 0;
    const double through = std::sqrt(acceleration * corner_mm * straightness / (1 - straightness));
    const double lost = std::max(0.0, speed - through);
    return lost * lost / acceleration;
  }

  /// No more than stopping, lifting, crossing a gap and landing take.
  [[nodiscard]] double lift_mm(double gap_mm) const {
    const double travel_seconds =
        std::max(gap_mm / travel_speed, 2 * std::sqrt(gap_mm / travel_acceleration));
    return stop_mm() + speed * (lift_seconds + travel_seconds);
  }
};

}  // namespace inkfield
