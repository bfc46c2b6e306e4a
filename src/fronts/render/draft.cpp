#include "render/draft.h"

#include <algorithm>
#include <cmath>

namespace inkfield {
namespace {

/// With fewer lines than this, each one is part of the composition.
constexpr double fewest_lines = 200;

/// How many times fewer a scene's particles may be.
double thinning_allowed(const Scene& scene) {
  if (acts_on_itself(scene.forces) || scene.paths.fit) return 1;
  double lines = 0;
  for (const Family& family : scene.families) {
    if (!family.particles.empty() || family.mark == Mark::dot || draws_bands(family)) return 1;
    lines += family.count;
  }
  return std::max(1.0, lines / fewest_lines);
}

/// Wider lines fill such a ribbon as darkly. They would move one that is packed.
bool is_filled_ribbon(const Family& family) {
  return family.mark == Mark::ribbon && !family.band.pack && family.band.fill != BandFill::outline;
}

double widening_allowed(const Scene& scene, std::size_t pens) {
  if (has_depth(scene)) {
    if (scene.depth.is_engraved()) return 4;
    return scene.depth.terrain && scene.depth.terrain->lines == TerrainLines::ridges ? 2 : 1;
  }
  if (scene.families.empty()) return infinity;
  if (std::ranges::all_of(scene.families, is_filled_ribbon)) return 2;
  // Lines over twice as wide lose a face, but several pens take too long without them.
  if (is_toned(scene)) return 2 * std::sqrt(static_cast<double>(pens));
  return scene.paths.spacing > 0 ? 1 : thinning_allowed(scene);
}

/// Fewer and wider lines keep the tone. A photo's tone also takes less time, on a coarser grid.
void coarsen(Recipe& recipe, double coarseness) {
  // Scenes share their pens, so lines widen only as far as all of them allow.
  double widening = coarseness;
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i)
    widening = std::min(widening, widening_allowed(recipe.scenes[i], recipe.pens.size()));
  for (Pen& pen : recipe.pens) pen.width *= widening;
  for (Shape& shape : recipe.shapes) {
    if (shape.hatch) shape.hatch->spacing *= widening;
  }
  for (Scene& scene : recipe.scenes) {
    if (scene.image && scene.image->pitch) *scene.image->pitch *= widening;
    if (auto& terrain = scene.depth.terrain;
        terrain && terrain->count && terrain->lines == TerrainLines::ridges)
      terrain->count = static_cast<int>(std::ceil(*terrain->count / widening));
    if (has_depth(scene)) continue;
    // Evenly spaced lines keep their tone with fewer trails to choose from.
    const double thinning =
        scene.paths.spacing > 0 ? std::min(coarseness, thinning_allowed(scene)) : widening;
    for (Family& family : scene.families) {
      if (family.band.spacing) *family.band.spacing *= widening;
      if (!acts_on_itself(scene.forces) && !is_filled_ribbon(family))
        family.count = static_cast<int>(std::ceil(family.count / thinning));
    }
  }
}

}  // namespace

Picture draw_draft(Recipe recipe, DraftSettings settings, const Progress& progress,
                   const Cache& cache) {
  coarsen(recipe, settings.coarseness);
  constexpr int moments = 1000;
  if (settings.growth < 1)
    recipe.frame = Moment{static_cast<int>(std::ceil(settings.growth * moments)), moments};
  // The moments of a growing picture are shown once, and would crowd out the rest.
  return draw_picture(recipe, progress, settings.growth < 1 ? Cache() : cache);
}

}  // namespace inkfield
