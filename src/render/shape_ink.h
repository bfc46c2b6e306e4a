#pragma once

#include "core/progress.h"
#include "drawing/drawing.h"
#include "geometry/polygon.h"
#include "recipe/recipe.h"

namespace inkfield {

/// Adds a shape's outline and hatching to the layers of their pens.
void draw_shape(const Shape& shape, const Polygon& area, Drawing& drawing,
                const Progress& progress);

/// The ink of all of a recipe's shapes and of its caption, before anything hides it.
[[nodiscard]] Drawing lettering_of(const Recipe& recipe, const Progress& progress);

}  // namespace inkfield
