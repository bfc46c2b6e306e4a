#pragma once

#include <cstdint>

#include "drawing/drawing.h"
#include "sim/world.h"

namespace inkfield {

enum class RulerSides : std::uint8_t { top_and_left, bottom_and_right };

/// Adds rulers along two edges of the sheet, in the coordinates of `frame`'s world.
void add_rulers(Drawing& drawing, const PageTransform& transform, RulerSides sides);

}  // namespace inkfield
