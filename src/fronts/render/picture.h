// The second stage of a render.

#pragma once

#include <string>
#include <vector>

#include "core/cache.h"
#include "recipe/recipe.h"
#include "render/photo.h"

namespace inkfield {

/// Scenes and shapes, masked, hidden and spaced. The fingerprint is taken here.
struct Picture {
  Drawing drawing;
  std::string fingerprint{};
  std::vector<PageTransform> transforms{};  // one for each scene
  std::vector<ToneTarget> targets{};        // one for each pen of each photo
  std::vector<std::string> warnings{};
  std::string key{};  // for a Cache; it changes with the lines and their nibs
};

[[nodiscard]] inline std::size_t bytes_of(const Picture& picture) {
  return bytes_of(picture.drawing) + bytes_of(picture.targets);
}

/// It draws only the scenes that the cache does not have.
[[nodiscard]] Picture draw_picture(const Recipe& given, const Progress& progress = no_progress,
                                   const Cache& cache = {});

/// The picture of lines that come from elsewhere, which must be on the canvas already.
[[nodiscard]] Picture picture_of(Drawing drawing, const ScenePaths& paths = {},
                                 const Progress& progress = no_progress, const Cache& cache = {});

}  // namespace inkfield
