// A scene with depth, built in space.

#pragma once

#include "depth/surfaces.h"
#include "render/scene_ink.h"

namespace inkfield {

/// A line in the scene's own mm.
struct SpaceStroke {
  SpaceLine line;
  std::size_t pen = 0;
  /// A spaced line has had `paths.spacing` on the ground.
  enum class Role : std::uint8_t { line, spaced_line, route } role = Role::line;
  const Family* family = nullptr;  // if it flies through space
};

struct SceneSpace {
  Depth depth;  // with no distributions
  Surfaces surfaces{};
  std::vector<SpaceStroke> strokes{};
  Lens lens{};
  std::vector<std::string> warnings{};
};

/// `plan` is the scene's `plan_context`.
[[nodiscard]] SceneSpace space_of(const Scene& scene, const SceneContext& context,
                                  const SceneContext& plan, const std::vector<Pen>& pens,
                                  const Progress& progress, const Cache& cache);

}  // namespace inkfield
