#pragma once

#include "recipe/recipe.h"

namespace inkfield {

/// The rules that span tables, and the limits on a recipe's size. Throws KeyError.
void check_whole(const Recipe& recipe);

}  // namespace inkfield
