#pragma once

#include "recipe/recipe.h"

namespace inkfield {

/// The rules that span tables, and the limits on a recipe's size. Throws KeyError.
void check_whole(const Recipe& recipe);

/// With no strokes if the recipe has none. It throws as `check_whole` does.
[[nodiscard]] Caption caption_of(const Recipe& recipe);

}  // namespace inkfield
