#include <fmt/format.h>

#include "render/views/sketch.h"
#include "render/views/views.h"

namespace inkfield {

Drawing age_view(const Recipe* config, const Rendering& /*rendering*/, const Progress& progress) {
  const Recipe& recipe = *config;
  constexpr int shades = 24;
  // Pens do not affect how particles move, so this is the same picture with a pen for each age.
  Recipe by_age = recipe;
  NameChoice choice;
  choice.by = Trait::age;
  by_age.pens.clear();
  for (int shade = 0; shade < shades; ++shade) {
    // No pen of a config has a tab in its name.
    const std::string name = fmt::format("age\t{}", shade);
    by_age.pens.push_back({name, ramp(shade / (shades - 1.0)), recipe.pens.front().width, 1, {}});
    choice.curve.push_back({static_cast<double>(shade) / shades, name});
  }
  by_age.pens.insert(by_age.pens.end(), recipe.pens.begin(), recipe.pens.end());  // for halos
  for (Scene& scene : by_age.scenes) {
    for (Family& family : scene.families) family.pen = choice;
    if (scene.image) scene.image->tone = false;
    // These would take each change of pen for a stroke's end.
    scene.paths.spacing = scene.paths.min_length = 0;
  }
  Drawing drawing = draw_picture(by_age, progress).drawing;

  add_legend(drawing, ramp, "born", "end of life");
  return drawing;
}

}  // namespace inkfield
