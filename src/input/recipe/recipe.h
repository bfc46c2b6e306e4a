#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compose/svg_settings.h"
#include "depth/settings.h"
#include "drawing/caption.h"
#include "image/settings.h"
#include "random/params.h"
#include "recipe/workshop.h"
#include "shape/settings.h"
#include "sim/family.h"
#include "sim/forces/all.h"
#include "sim/moment.h"
#include "sim/settings.h"

namespace inkfield {

/// One simulation, and what makes ink of its trails.
struct Scene {
  // The scene at the back has none of these four.
  std::string name;
  std::optional<std::int64_t> seed;
  std::optional<std::string> inside;
  Hiding hiding;

  std::optional<ImageSettings> image;
  Depth depth;
  SimulationSettings simulation;
  Forces forces;
  std::vector<Family> families;  // none, if it draws nothing
  ScenePaths paths;
};

/// Everything that decides a picture: a config with its defaults filled in.
struct Recipe : Workshop {
  int version = 1;  // as in a config that names none; a loaded recipe has the newest
  std::int64_t seed = 1;
  std::string title;
  Params params;
  std::vector<Shape> shapes;
  /// From the back to the front. The first is that of the config's top level, and is always there.
  std::vector<Scene> scenes = std::vector<Scene>(1);
  std::optional<CaptionSettings> caption;
  std::optional<Moment> frame;
  std::optional<SvgSettings> svg;
  /// The time that its keys are yet to be fitted to, or 0. It is no key itself.
  double within_seconds = 0;
};

/// Whether a scene's trails are chosen to draw a photo.
inline bool is_toned(const Scene& scene) { return scene.image && scene.image->tone; }

/// Whether a scene is seen through a camera.
inline bool has_depth(const Scene& scene) {
  return scene.depth.camera || scene.depth.has_surfaces() || moves_in_space(scene.forces);
}

/// Whether a scene draws anything.
inline bool has_subject(const Scene& scene) {
  return !scene.families.empty() || scene.depth.has_surfaces();
}

/// The room that a recipe's models and height maps take.
inline std::size_t embedded_depth_bytes(const Recipe& recipe) {
  std::size_t bytes = 0;
  for (const Scene& scene : recipe.scenes) {
    if (const auto& terrain = scene.depth.terrain; terrain && terrain->heights)
      bytes += terrain->heights->size();
    for (const Solid& solid : scene.depth.solids)
      bytes += solid.triangles ? solid.triangles->size() : 0;
  }
  return bytes;
}

/// A sheet of cards, a test page and another program's drawing have only a workshop.
inline bool has_picture(const Recipe& recipe) {
  return recipe.scenes.size() > 1 || has_subject(recipe.scenes[0]) || !recipe.shapes.empty();
}

}  // namespace inkfield
