#pragma once

#include <string>
#include <vector>

#include "image/separation.h"
#include "recipe/recipe.h"
#include "shape/place.h"

namespace inkfield {

/// All that a scene takes from the rest of its recipe.
struct SceneContext {
  std::int64_t seed = 0;
  Page page;                      // whose margins are moved in to the scene's canvas
  std::vector<std::string> pens;  // names
  Palette palette{};              // that draws its photo or its depth, if it has either
  std::optional<Moment> frame{};
  PlacedShapes shapes{};
  SharedPolygon window{};  // the shape that it lies inside, or null
  ParamValues params{};
  double zoom = 1;    // from the page that the config was designed for
  Canvas designed{};  // the canvas before that zoom, which may reach past this one
};

/// What a scene's keys start with: "scene.sea.", or nothing for the scene at the back.
[[nodiscard]] inline std::string prefix_of(const Scene& scene) {
  return scene.name.empty() ? "" : "scene." + scene.name + ".";
}

/// The same by the scene's place in its recipe, as a KeyError wants it.
[[nodiscard]] std::string prefix_at(std::size_t index);

/// What the formulas of a recipe's shapes draw from.
[[nodiscard]] Stream stream_of(const Recipe& recipe, std::int64_t seed);

/// The recipe's shapes, where its seed puts them.
[[nodiscard]] PlacedShapes shapes_of(const Recipe& recipe, const Progress& progress = no_progress);

/// Throws KeyError if the scene's canvas is off the page's.
[[nodiscard]] SceneContext context_of(const Recipe& recipe, std::size_t index,
                                      const PlacedShapes& shapes);

}  // namespace inkfield
