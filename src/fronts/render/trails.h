// The first stage of a render.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/progress.h"
#include "recipe/scenes.h"
#include "render/photo.h"
#include "ribbon/band.h"
#include "sim/world.h"

namespace inkfield {

/// What one scene drew. The next stage gives its layers their pens.
struct Trails {
  /// One for each family. A photo's lines are chosen within its masks, and are all in one.
  std::vector<Drawing> families{};
  std::vector<std::vector<Spine>> spines{};  // of each family that draws bands
  Drawing arcs{};                            // that the forces draw by themselves
  std::shared_ptr<const Region> holes{};
  PageTransform transform{};
  std::vector<ToneTarget> targets{};
  std::vector<std::string> warnings{};
  std::string why_empty{};  // if the families drew nothing
};

[[nodiscard]] std::size_t bytes_of(const Trails& trails);

[[nodiscard]] Trails trails_of(const Scene& scene, const SceneContext& context,
                               const Progress& progress);

/// The scene less the keys that only later stages read.
[[nodiscard]] Scene trail_settings_of(Scene scene);

}  // namespace inkfield
