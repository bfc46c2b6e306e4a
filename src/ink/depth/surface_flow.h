#pragma once

#include "depth/lighting.h"
#include "image/flow_field.h"
#include "sim/forces/all.h"

namespace inkfield {

/// The way that engraved lines run on the page, in the cells of a grid of zeros. The forces must be
/// pinned.
[[nodiscard]] FlowField surface_flow(const std::vector<SurfacePoint>& points, const Grid& cells,
                                     const SeenSurfaces& view, const Forces& forces,
                                     const World& world, const Progress& progress);

}  // namespace inkfield
