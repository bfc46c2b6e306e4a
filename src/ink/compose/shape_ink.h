#pragma once

#include "core/progress.h"
#include "drawing/drawing.h"
#include "shape/place.h"

namespace inkfield {

/// Whether a logo's colour is left as bare paper. On a light paper, white is.
[[nodiscard]] bool stands_for_paper(Color color, Color paper);

/// Adds a shape's outline and hatching to the layers of their pens.
void draw_shape(const Shape& shape, const PlacedShape& placed, Drawing& drawing,
                const Progress& progress);

}  // namespace inkfield
