#include "plotter/ebb/steps.h"

#include <cmath>

namespace inkfield {

Steps nearest_steps(Point p) {
  return {std::llround(steps_per_mm * (p.x + p.y)), std::llround(steps_per_mm * (p.x - p.y))};
}

Point place_of(Steps steps) {
  return Point{static_cast<double>(steps.first + steps.second),
               static_cast<double>(steps.first - steps.second)} /
         (2 * steps_per_mm);
}

}  // namespace inkfield
