#pragma once

#include "render/scene_ink.h"

namespace inkfield {

/// What the camera of a scene with depth sees.
[[nodiscard]] SceneInk depth_ink_of(const Scene& scene, const SceneContext& context,
                                    const std::vector<Pen>& pens, const Progress& progress,
                                    const Cache& cache);

}  // namespace inkfield
