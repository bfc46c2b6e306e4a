#pragma once

#include <string>
#include <vector>

#include "core/cache.h"
#include "core/progress.h"
#include "recipe/recipe.h"

namespace inkfield {

/// The recipe with its keys changed so that it plots in just under its `within_seconds` on the
/// user's machine. A warning says why, if it cannot come near that. Throws if even the least of it
/// takes longer.
[[nodiscard]] Recipe fitted_in_time(Recipe recipe, std::vector<std::string>& warnings,
                                    const Progress& progress, const Cache& cache);

}  // namespace inkfield
