#pragma once

#include "recipe/recipe.h"

namespace inkfield {

/// Checks the rules that span tables, and the limits on a recipe's size. Throws KeyError.
void check_recipe(const Recipe& recipe);

/// Lays out the recipe's caption, which has no strokes if the recipe has no caption. It throws as
/// `check_recipe` does.
[[nodiscard]] Caption caption_of(const Recipe& recipe);

}  // namespace inkfield
