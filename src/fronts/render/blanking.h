#pragma once

#include "core/cache.h"
#include "core/progress.h"
#include "recipe/recipe.h"

namespace inkfield {

/// The recipe with nothing left of those parts of its photos that its seed's picture hides. It is
/// what gets drawn, and a file may hold it. Blanking it again changes nothing.
[[nodiscard]] Recipe blanked(Recipe recipe, const Progress& progress = no_progress,
                             const Cache& cache = {});

}  // namespace inkfield
