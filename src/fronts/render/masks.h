#pragma once

#include <vector>

#include "geometry/mask.h"
#include "recipe/scenes.h"

namespace inkfield {

/// The masks on all of a scene's ink: its window, and the shapes that are obstacles.
[[nodiscard]] std::vector<Mask> masks_of(const Scene& scene, const SceneContext& context,
                                         const Progress& progress);

[[nodiscard]] std::vector<Mask> masks_of(const Family& family, const PlacedShapes& shapes,
                                         const Progress& progress);

/// Masks each family's trails, lets it hide those before it, and gathers what is left.
[[nodiscard]] Drawing masked_families(std::vector<Drawing> families, const Scene& scene,
                                      const SceneContext& context, const Progress& progress);

}  // namespace inkfield
