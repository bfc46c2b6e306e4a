#pragma once

#include <functional>

#include "depth/mesh.h"
#include "depth/space_function.h"

namespace inkfield {

/// The surface where a function is 0, within a cube of `side` about the origin, which cuts it off.
/// Its faces are about as wide as `cell_for` says for its longest side, or a 256th of that side if
/// that is more. The function need be no true distance.
[[nodiscard]] Mesh isosurface(const SpaceFunction& function, double side,
                              const std::function<double(double)>& cell_for,
                              const Progress& progress);

/// Whether the function is below 0 anywhere on the walls of such a cube.
[[nodiscard]] bool reaches_walls(const SpaceFunction& function, double side);

}  // namespace inkfield
