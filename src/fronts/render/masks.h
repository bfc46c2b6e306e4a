#pragma once

#include <vector>

#include "geometry/mask.h"
#include "recipe/scenes.h"
#include "render/trails.h"

namespace inkfield {

/// The masks on all of a scene's ink: its window, and the shapes that are obstacles.
[[nodiscard]] std::vector<Mask> masks_of(const Scene& scene, const SceneContext& context,
                                         const Progress& progress);

[[nodiscard]] std::vector<Mask> masks_of(const Family& family, const PlacedShapes& shapes,
                                         const Progress& progress);

/// Those of the scene and of its first family.
[[nodiscard]] std::vector<Mask> photo_masks_of(const Scene& scene, const SceneContext& context,
                                               const Progress& progress);

/// Takes the families out of `trails`, with their ribbons laid and filled. Each is masked, and
/// hides those before it.
[[nodiscard]] std::vector<Drawing> masked_families(Trails& trails, const Scene& scene,
                                                   const SceneContext& context,
                                                   const Progress& progress);

}  // namespace inkfield
