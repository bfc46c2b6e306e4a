// The names that a config gives to numbers, for its formulas.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formula/program.h"
#include "random/distribution.h"

namespace inkfield {

struct Param {
  std::string name;
  Distribution value;
};

/// The loader lists the names before the table is read, since they are the user's own.
struct Params {
  std::vector<Param> entries;
};

/// A range for a slider, which leaves a value room to grow.
[[nodiscard]] Allowed slider_round(const Distribution& value);

void describe(auto& table, Params& p) {
  for (Param& param : p.entries)
    table.key(param.name, param.value, slider_round(param.value).prominent(),
              "a name for formulas");
}
void check(const Params& params);

/// Each is drawn once.
[[nodiscard]] ParamValues draw_params(const Params& params, std::int64_t seed);

/// With the noise of this seed, and neither an image nor shapes.
[[nodiscard]] FormulaScope formula_scope(ParamValues params, std::int64_t seed);

}  // namespace inkfield
