#pragma once

#include "core/progress.h"
#include "drawing/drawing.h"
#include "geometry/polygon.h"
#include "shape/settings.h"

namespace inkfield {

/// Adds a shape's outline and hatching to the layers of their pens.
void draw_shape(const Shape& shape, const Polygon& area, Drawing& drawing,
                const Progress& progress);

}  // namespace inkfield
