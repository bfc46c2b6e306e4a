// One simulation, as `scene_alone` gives it, on its way to ink.

#pragma once

#include <string>
#include <vector>

#include "core/progress.h"
#include "drawing/drawing.h"
#include "recipe/recipe.h"
#include "render/photo.h"
#include "sim/simulation.h"

namespace inkfield {

/// The recipe's page, and an empty layer for each pen.
[[nodiscard]] Drawing blank_drawing(const Recipe& recipe);

[[nodiscard]] World world_of(const Recipe& scene, const PlacedShapes& shapes,
                             const Progress& progress = no_progress);
/// The world of a sheet's back scene.
[[nodiscard]] World world_of(const Recipe& sheet);

struct ScenePicture {
  Drawing drawing;
  Frame frame{};
  std::vector<std::string> warnings{};
  std::vector<ToneTarget> targets{};
  std::string why_empty{};  // if it has no ink
};

/// A scene's ink: recorded, masked, toned and spaced. `window` is the shape that it lies inside, or
/// null.
[[nodiscard]] ScenePicture draw_scene(const Recipe& scene, const PlacedShapes& shapes,
                                      const SharedPolygon& window, const Progress& progress);

struct FinalState {
  Particles particles;
  int steps = 0;
  Totals totals;
  std::vector<std::string> warnings;
  std::string name{};                // of a [[scene]]
  std::vector<FinalState> scenes{};  // those in front of the top-level one
};

[[nodiscard]] FinalState simulate_scene(const Recipe& scene, const PlacedShapes& shapes,
                                        const Progress& progress);

}  // namespace inkfield
