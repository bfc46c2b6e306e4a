#pragma once

#include "depth/mesh.h"
#include "depth/space_function.h"

namespace inkfield {

/// The surface where a function is 0, within a cube of `side` about the origin, which cuts it off.
/// Its faces are about `cell` wide, or a 256th of the solid if that is more. The function need be
/// no true distance.
[[nodiscard]] Mesh isosurface(const SpaceFunction& function, double side, double cell,
                              const Progress& progress);

/// Whether the function is below 0 anywhere on the walls of such a cube.
[[nodiscard]] bool reaches_walls(const SpaceFunction& function, double side);

}  // namespace inkfield
