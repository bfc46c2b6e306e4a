#pragma once

#include <span>
#include <vector>

#include "geometry/point.h"

namespace inkfield {

struct MagnetField {
  struct Pole {
    Pole(Point place, double strength)
        : at(place),
          power(strength),
          x(static_cast<float>(at.x)),
          y(static_cast<float>(at.y)),
          rounded_power(static_cast<float>(power)) {}

    Point at;
    double power;
    float x;
    float y;
    float rounded_power;
  };

  std::vector<Pole> poles;
  int exponent = 4;
  bool round = false;
  bool uses_signs = true;  // of the particles' powers
  Point drift;             // where the field points along +x
};

/// Adds to the drift of a particle at each place. The field's sum is normalised, so of a particle's
/// power only the sign counts.
void add_drift(const MagnetField& field, std::span<const Point> places, const double* powers,
               Point* drifts);

/// The unit vector of the field's sum, or zero. This is the fallback for worlds too large or too
/// small for floats.
[[nodiscard]] Point direction_in_doubles(const MagnetField& field, Point place);

}  // namespace inkfield
