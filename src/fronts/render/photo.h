#pragma once

// What a render does with a recipe's photo.

#include <optional>
#include <string>
#include <vector>
#include "image/grid.h"
#include "recipe/scenes.h"
#include "sim/world.h"

namespace inkfield {

/// The photo as a simulation sees it. Null if the scene has none. Throws if the recipe holds only
/// its hash.
[[nodiscard]] std::shared_ptr<const WorldPhoto> world_photo_of(const Scene& scene,
                                                               const SceneContext& context);

/// The share of the paper that one layer is asked to ink.
struct ToneTarget {
  std::size_t layer = 0;
  Grid shares;
  std::size_t dots = 0;  // that draw it, if the pen stipples
};

[[nodiscard]] std::size_t bytes_of(const std::vector<ToneTarget>& targets);

/// Asks for no ink where a mask allows none.
void clear_masked(Grid& shares, const Mask& mask, const Progress& progress);

/// Where a photo's ink may not fall.
struct CleanAreas {
  Region holes;
  std::vector<Mask> masks;
};

/// Puts strokes that draw the photo in the place of a drawing's trails, and returns what they aim
/// at.
[[nodiscard]] std::vector<ToneTarget> draw_photo(const Scene& scene, const SceneContext& context,
                                                 Drawing& drawing, const CleanAreas& clean,
                                                 std::vector<std::string>& warnings,
                                                 const Progress& progress);

}  // namespace inkfield
