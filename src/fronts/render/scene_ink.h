#pragma once

#include "compose/layering.h"
#include "core/cache.h"
#include "render/trails.h"

namespace inkfield {

/// A scene's trails with their pens: masked, hidden by each other and spaced.
struct SceneInk {
  Drawing drawing;
  PageTransform transform;
  std::vector<ToneTarget> targets;
  std::vector<std::string> warnings;
  std::string why_empty;  // if it has no ink
  Rings body{};           // what its terrain and solids cover, if it hides other scenes
};

[[nodiscard]] inline std::size_t bytes_of(const SceneInk& ink) {
  return bytes_of(ink.drawing) + bytes_of(ink.targets);
}

/// Changes with all that `ink_of` goes by.
[[nodiscard]] std::string ink_key(const Scene& scene, const SceneContext& context,
                                  const std::vector<Pen>& pens);

[[nodiscard]] SceneInk ink_of(const Scene& scene, const SceneContext& context,
                              const std::vector<Pen>& pens, const Progress& progress,
                              const Cache& cache);

/// The same, from the cache if that has it.
[[nodiscard]] SceneInk kept_ink_of(const Scene& scene, const SceneContext& context,
                                   const std::vector<Pen>& pens, const Progress& progress,
                                   const Cache& cache);

void drop_short(Drawing& ink, const ScenePaths& paths);

/// What a scene that hides takes from those behind it. `window` may be null.
[[nodiscard]] Silhouette silhouette_of(const Scene& scene, const SceneInk& ink,
                                       const SharedPolygon& window, const Progress& progress);

}  // namespace inkfield
