#pragma once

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

}  // namespace inkfield
