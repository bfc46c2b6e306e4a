// A sheet's scenes, counted from the back. The top-level one is number 0, even if it is empty.

#pragma once

#include <cstddef>
#include <string>

#include "recipe/recipe.h"
#include "shape/place.h"

namespace inkfield {

[[nodiscard]] inline std::size_t scene_count(const Recipe& sheet) {
  return 1 + sheet.scenes.size();
}

[[nodiscard]] inline const Scene& scene_at(const Recipe& sheet, std::size_t index) {
  return index == 0 ? static_cast<const Scene&>(sheet) : sheet.scenes[index - 1];
}
[[nodiscard]] inline Scene& scene_at(Recipe& sheet, std::size_t index) {
  return index == 0 ? static_cast<Scene&>(sheet) : sheet.scenes[index - 1];
}

/// Empty for the scene at the back.
[[nodiscard]] inline std::string scene_name(const Recipe& sheet, std::size_t index) {
  return index == 0 ? "" : sheet.scenes[index - 1].name;
}

/// What a scene's keys start with: "scene.sea.", or nothing for the scene at the back.
[[nodiscard]] inline std::string scene_prefix(const Recipe& sheet, std::size_t index) {
  return index == 0 ? "" : "scene." + scene_name(sheet, index) + ".";
}

/// The sheet's shapes, where its seed puts them.
[[nodiscard]] PlacedShapes shapes_of(const Recipe& sheet, const Progress& progress = no_progress);

/// One scene as a recipe of its own, with its seed, and with the page's margins moved in to its
/// canvas. Throws KeyError if that canvas is off the sheet's.
[[nodiscard]] Recipe scene_alone(const Recipe& sheet, std::size_t index,
                                 const PlacedShapes& shapes);

}  // namespace inkfield
