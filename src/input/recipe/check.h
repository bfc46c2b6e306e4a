#pragma once

#include "recipe/recipe.h"

namespace inkfield {

/// Checks the rules that span tables, and the limits on a recipe's size. Throws KeyError.
void check_recipe(const Recipe& recipe, const Progress& progress = no_progress);

/// The part of that check which takes no time: that pens, shapes and scenes are few enough, and
/// have names of their own.
void check_lists(const Recipe& recipe);

/// Lays out the recipe's caption, which has no strokes if the recipe has no caption. It throws as
/// `check_recipe` does.
[[nodiscard]] Caption caption_of(const Recipe& recipe);

}  // namespace inkfield
