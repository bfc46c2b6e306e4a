#include "plotter/ebb/steps.h"

#include <cmath>

namespace inkfield {

Steps nearest_steps(Point p, double steps_per_mm) {
  return {std::llround(steps_per_mm * (p.x + p.y)), std::llround(steps_per_mm * (p.x - p.y))};
}

Point place_of(Steps steps, double steps_per_mm) {
  return Point{static_cast<double>(steps.first + steps.second),
               static_cast<double>(steps.first - steps.second)} /
         (2 * steps_per_mm);
}

}  // namespace inkfield
