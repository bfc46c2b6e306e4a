#pragma once

// The models as one would first write them: scalar, in doubles, with a grid where one helps.
// Each takes a pinned recipe and its particles through the recipe's steps, by Euler's rule.

#include "recipe/recipe.h"

namespace inkfield {

void run_plain_magnets(const Recipe& recipe, Particles& particles);
void run_plain_curve_force(const Recipe& recipe, Particles& particles);
constexpr auto benchmark_direction =
    "sin(x / 47 + 1.3 * sin(y / 61)) + 0.4 * cos(sqrt(x * x + y * y) / 23) - x * y / 9000";
void run_plain_field(const Recipe& recipe, Particles& particles);
void run_plain_flock(const Recipe& recipe, Particles& particles);

}  // namespace inkfield
