#pragma once

#include <optional>
#include <string>

#include "recipe/recipe.h"
#include "render/svg_source.h"

namespace inkfield {

/// The recipe that an SVG's outputs carry; empty if they need none. `document` has the keys that
/// the user set, and `stored` is the SVG's own recipe.
[[nodiscard]] std::string carried_recipe(std::optional<Recipe> stored, const WorkshopKeys& workshop,
                                         const Value& document, bool was_cut, SvgSource& source);

}  // namespace inkfield
