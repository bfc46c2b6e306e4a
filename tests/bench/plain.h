#pragma once

// The models as one would first write them: scalar, in doubles, with a grid where one helps.
// Each takes a pinned recipe and its particles through the recipe's steps, by Euler's rule.

#include "recipe/recipe.h"

namespace inkfield {

void run_plain_magnets(const Recipe& recipe, Particles& particles);
void run_plain_curve_force(const Recipe& recipe, Particles& particles);
void run_plain_flock(const Recipe& recipe, Particles& particles);

}  // namespace inkfield
