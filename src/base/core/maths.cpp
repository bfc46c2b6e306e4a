#include "core/maths.h"

#include <sleef.h>

#include <cmath>
#include <numbers>

namespace inkfield::portable {

SineCosine sine_cosine(double degrees) {
  const double reduced = std::fmod(degrees, 360);
  const double quarters = std::round(reduced / 90);
  const double radians = (reduced - 90 * quarters) * (std::numbers::pi / 180);
  const double s = Sleef_cinz_sind1_u10purec(radians);
  const double c = Sleef_cinz_cosd1_u10purec(radians);
  const double quadrant = std::fmod(quarters + 4, 4);
  if (quadrant == 1) return {c, -s};
  if (quadrant == 2) return {-s, -c};
  if (quadrant == 3) return {-c, s};
  return {s, c};
}

double log(double x) { return Sleef_cinz_logd1_u10purec(x); }

double exp(double x) { return Sleef_cinz_expd1_u10purec(x); }

double pow(double base, double exponent) { return exponent == 0 ? 1 : exp(exponent * log(base)); }

}  // namespace inkfield::portable
