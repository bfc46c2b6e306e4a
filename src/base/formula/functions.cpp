#include "formula/functions.h"

#include <sleef.h>

#include <cmath>

#include "formula/sine.h"

namespace inkfield {

double formula_sin(double radians) {
  return std::abs(radians) <= largest_quick_angle ? quick_sine(radians, 0)
                                                  : Sleef_cinz_sind1_u10purec(radians);
}

double formula_cos(double radians) {
  return std::abs(radians) <= largest_quick_angle ? quick_sine(radians, 1)
                                                  : Sleef_cinz_cosd1_u10purec(radians);
}

double call_function(Operation operation, double a, double b) {
  switch (operation) {
    case Operation::remainder: return std::fmod(a, b);
    case Operation::power:
      return b == 2 ? a * a : b == 3 ? a * a * a : Sleef_cinz_powd1_u10purec(a, b);
    case Operation::sin: return formula_sin(a);
    case Operation::cos: return formula_cos(a);
    case Operation::tan: return Sleef_cinz_tand1_u10purec(a);
    case Operation::asin: return Sleef_cinz_asind1_u10purec(a);
    case Operation::acos: return Sleef_cinz_acosd1_u10purec(a);
    case Operation::atan: return Sleef_cinz_atand1_u35purec(a);
    case Operation::atan2: return Sleef_cinz_atan2d1_u35purec(a, b);
    case Operation::sinh: return Sleef_cinz_sinhd1_u10purec(a);
    case Operation::cosh: return Sleef_cinz_coshd1_u10purec(a);
    case Operation::tanh: return Sleef_cinz_tanhd1_u10purec(a);
    case Operation::exp: return Sleef_cinz_expd1_u10purec(a);
    case Operation::log: return Sleef_cinz_logd1_u10purec(a);
    default: return Sleef_cinz_cbrtd1_u10purec(a);
  }
}

}  // namespace inkfield
