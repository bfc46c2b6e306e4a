#include "render/draft.h"

#include <algorithm>
#include <cmath>

#include "recipe/scenes.h"

namespace inkfield {
namespace {

/// With fewer lines than this, each one is part of the composition.
constexpr double fewest_lines = 250;

bool acts_on_itself(const Scene& scene) {
  return scene.forces.curve_force || scene.forces.gravity || scene.forces.flock;
}

double coarseness_allowed(const Scene& scene) {
  if (scene.families.empty() || is_toned(scene)) return infinity;
  if (acts_on_itself(scene) || scene.paths.fit) return 1;
  double lines = 0;
  for (const Family& family : scene.families) {
    if (!family.particles.empty() || family.mark == Mark::dot) return 1;
    lines += family.count;
  }
  return std::max(1.0, lines / fewest_lines);
}

/// Fewer and wider lines keep the tone. A photo's tone also takes less time, on a coarser grid.
void coarsen(Recipe& recipe, double factor) {
  for (Pen& pen : recipe.pens) pen.width *= factor;
  for (Shape& shape : recipe.shapes) {
    if (shape.hatch) shape.hatch->spacing *= factor;
  }
  for (std::size_t i = 0; i < scene_count(recipe); ++i) {
    Scene& scene = scene_at(recipe, i);
    scene.paths.spacing *= factor;
    if (acts_on_itself(scene)) continue;
    for (Family& family : scene.families)
      family.count = static_cast<int>(std::ceil(family.count / factor));
  }
}

}  // namespace

Rendering draw_draft(Recipe recipe, DraftSettings settings, const Progress& progress) {
  double factor = settings.coarseness;
  for (std::size_t i = 0; i < scene_count(recipe); ++i)
    factor = std::min(factor, coarseness_allowed(scene_at(recipe, i)));
  if (factor > 1) coarsen(recipe, factor);
  return draw_picture(recipe, progress, settings.growth);
}

}  // namespace inkfield
