#pragma once

#include <array>

#include "formula/formula.h"

namespace inkfield {

/// A formula works on this many particles at a time, one in each lane.
constexpr std::size_t formula_lanes = 64;
using FormulaLanes = std::array<double, formula_lanes>;

/// Carries out an operation that goes by its operands alone, for at least the first `count` lanes.
void apply_in_lanes(Operation operation, std::array<const FormulaLanes*, 3> operands,
                    FormulaLanes& result, std::size_t count);

}  // namespace inkfield
