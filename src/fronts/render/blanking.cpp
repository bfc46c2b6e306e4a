#include "render/blanking.h"

#include <algorithm>

#include "image/cutout.h"
#include "image/target.h"
#include "recipe/stored.h"
#include "render/masks.h"
#include "render/scene_ink.h"
#include "render/world.h"

namespace inkfield {
namespace {

Region obstacle_discs(const Scene& scene, const SceneContext& context, const Progress& progress) {
  if (scene.forces.obstacles.empty()) return {};
  const World world = world_of(scene, context, progress);
  Forces forces;
  forces.obstacles = scene.forces.obstacles;
  pin(forces, world);
  std::vector<Disc> discs;
  for (const Obstacle& obstacle : forces.obstacles) {
    if (!obstacle.shape)
      discs.push_back({world.transform.to_page(fixed(obstacle.center)),
                       fixed(obstacle.radius) * world.transform.mm_per_unit});
  }
  return Region(std::move(discs));
}

/// What the scenes in front of one hide. Their own photos must be blanked already.
std::vector<Mask> covers_of(const Recipe& recipe, std::size_t index, const PlacedShapes& shapes,
                            const Progress& progress, const Cache& cache) {
  std::vector<Mask> masks;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Shape& shape = recipe.shapes[i];
    if (hides_others(shape) && (index == 0 || shape.front))
      masks.push_back({std::make_shared<Polygon>(
                           grown(shapes[i].area->rings(), shape.hides.value_or(0), progress)),
                       false});
  }
  for (std::size_t i = index + 1; i < recipe.scenes.size(); ++i) {
    const Scene& scene = recipe.scenes[i];
    if (!scene.hiding.margin) continue;
    const SceneContext context = context_of(recipe, i, shapes);
    SceneInk ink = kept_ink_of(scene, context, recipe.pens, progress, cache);
    drop_short(ink.drawing, scene.paths);
    const Silhouette silhouette = silhouette_of(scene, ink, context.window, progress);
    if (SharedPolygon area = polygon_of(grown(silhouette.outline, silhouette.growth_mm, progress)))
      masks.push_back({std::move(area), false});
  }
  return masks;
}

void blank_photo(ImageSettings& image, const InkArea& area, const std::vector<Mask>& masks,
                 const Progress& progress) {
  constexpr float faintest = 0.1F;  // of a vignette
  const Photo photo = image.pixels.value_or(Photo{});
  const Grid kept =
      kept_shares(image, placed_box(photo, image.fit, area.canvas), photo.width, photo.height);
  Grid shown = vignette_over(photo, image, area.canvas, progress);
  fill_cells(shown, progress, [&](std::size_t x, std::size_t y) {
    const Point p = shown.middle_of(x, y);
    const bool is_hidden =
        !area.canvas.contains(p) || area.holes.contains(p) ||
        std::ranges::any_of(masks, [&](const Mask& mask) { return !mask.allows(p); });
    return is_hidden ? 0 : shown.row(y)[x];
  });
  image.pixels = blanked(
      photo, [&](std::size_t i) { return shown.values[i] < faintest || kept.values[i] < 0.5F; });
  if (image.cutout)
    image.cutout =
        blanked(photo_of(kept), [&](std::size_t i) { return shown.values[i] < faintest; });
}

}  // namespace

Recipe blanked(Recipe recipe, const Progress& progress, const Cache& cache) {
  for (std::size_t index = recipe.scenes.size(); index-- > 0;) {
    Scene& scene = recipe.scenes[index];
    std::optional<ImageSettings>& image = scene.image;
    if (!image || !image->pixels || image->is_blanked || !hides_part_of_photo(recipe, index) ||
        !can_blank_photo(recipe, index))
      continue;
    const PlacedShapes shapes = shapes_of(recipe, progress);
    const SceneContext context = context_of(recipe, index, shapes);
    std::vector<Mask> masks = covers_of(recipe, index, shapes, progress, cache);
    std::ranges::copy(photo_masks_of(scene, context, progress), std::back_inserter(masks));
    const Region holes = obstacle_discs(scene, context, progress);
    blank_photo(*image, {context.page.canvas, holes}, masks, progress);
    image->is_blanked = true;
  }
  return recipe;
}

}  // namespace inkfield
