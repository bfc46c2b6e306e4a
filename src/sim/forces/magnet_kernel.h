#pragma once

#include <span>
#include <vector>

#include "geometry/point.h"

namespace inkfield {

struct MagnetField {
  struct Pole {
    Point at;
    double power = 0;
  };

  std::vector<Pole> poles;
  int exponent = 4;
  bool round = false;
};

/// For each place, the unit vector along which the field pushes a positive particle, or zero.
void field_directions(const MagnetField& field, std::span<const Point> places, Point* directions);

}  // namespace inkfield
