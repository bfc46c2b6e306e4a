// What each function of a formula gives for one number. Angles are in radians.

#pragma once

#include "formula/formula.h"

namespace inkfield {

[[nodiscard]] double formula_sin(double radians);
[[nodiscard]] double formula_cos(double radians);

/// For `remainder`, `power`, and the operations from `sin` on.
[[nodiscard]] double call_function(Operation operation, double a, double b);

}  // namespace inkfield
