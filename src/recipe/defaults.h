// The defaults that depend on other keys.

#pragma once

#include <vector>

#include "recipe/mentions.h"
#include "recipe/recipe.h"
#include "recipe/value.h"

namespace inkfield {

/// The table that holds a scene's keys.
[[nodiscard]] inline const Value& scene_in(const Value& document, std::size_t index) {
  return index == 0 ? document : document["scene"][index - 1];
}

/// The pens of a config that lists none: one for photos, one for each other family, and any that a
/// shape or a [[scene]] names.
[[nodiscard]] std::vector<Pen> default_pens(const Recipe& recipe, const Value& document,
                                            Mentions mentions);

/// Fills in the defaults that depend on other keys. `document` tells which keys were given.
void fill_gaps(Recipe& recipe, const Value& document);
/// The part of that which gives each pen a colour.
void color_pens(Recipe& recipe, const Value& document);

}  // namespace inkfield
