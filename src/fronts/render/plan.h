// A scene with depth as it lies flat: the ground from straight above, where its simulation runs.

#pragma once

#include "recipe/scenes.h"
#include "render/world.h"

namespace inkfield {

/// The same context, unless the scene has a terrain. Then its page is that ground.
[[nodiscard]] SceneContext plan_context(const Scene& scene, const SceneContext& context);

/// The scene less its depth.
[[nodiscard]] Scene plan_of(const Scene& scene);

/// What the formulas of a terrain and of solids draw from. Their lengths are mm, whatever the
/// simulation's scale.
[[nodiscard]] Stream depth_stream(const SceneContext& context,
                                  const Progress& progress = no_progress);

}  // namespace inkfield
