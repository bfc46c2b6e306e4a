#pragma once

#include "core/progress.h"
#include "drawing/drawing.h"
#include "shape/place.h"

namespace inkfield {

/// Adds a shape's outline and hatching to the layers of their pens.
void draw_shape(const Shape& shape, const PlacedShape& placed, Drawing& drawing,
                const Progress& progress);

}  // namespace inkfield
