#include "render/masks.h"

#include <fmt/format.h>

#include "compose/layering.h"
#include "core/error.h"

namespace inkfield {
namespace {

Rings cleared(const Polygon& area, const Family& family, bool keeps_inside,
              const Progress& progress) {
  try {
    return grown(area.rings(), keeps_inside ? -family.clearance : family.clearance, progress);
  } catch (const InputError& error) {
    const std::string key = fmt::format("family.{}.clearance", family.name);
    throw InputError({.key = key}, fmt::format("{} cannot be kept, as its shape is too intricate: "
                                               "{}; simplify the shape, or remove the key",
                                               key, error.what()));
  }
}

}  // namespace

std::vector<Mask> masks_of(const Family& family, const PlacedShapes& shapes,
                           const Progress& progress) {
  std::vector<Mask> masks;
  const auto add = [&](const ShapeNames& names, bool keeps_inside) {
    SharedPolygon area = area_of(names, shapes, progress);
    if (family.clearance > 0) {
      Rings rings = cleared(*area, family, keeps_inside, progress);
      if (rings.empty())
        throw InputError({.key = fmt::format("family.{}.clearance", family.name)},
                         fmt::format("the clearance of the family \"{}\" leaves nothing of the "
                                     "shape that it is inside; use less",
                                     family.name));
      area = std::make_shared<Polygon>(std::move(rings));
    }
    masks.push_back({area, keeps_inside});
  };
  if (family.inside) add(*family.inside, true);
  if (family.outside) add(*family.outside, false);
  return masks;
}

std::vector<Mask> masks_of(const Scene& scene, const SceneContext& context,
                           const Progress& progress) {
  std::vector<Mask> masks;
  if (context.window) masks.push_back({context.window, true});
  std::vector<std::string> obstacles;
  for (const Obstacle& obstacle : scene.forces.obstacles) {
    if (obstacle.shape) std::ranges::copy(as_list(*obstacle.shape), std::back_inserter(obstacles));
  }
  if (!obstacles.empty()) masks.push_back({area_of(obstacles, context.shapes, progress), false});
  return masks;
}

Drawing masked_families(std::vector<Drawing> families, const Scene& scene,
                        const SceneContext& context, const Progress& progress) {
  const std::vector<Mask> masks = masks_of(scene, context, progress);
  for (std::size_t i = 0; i < families.size(); ++i) {
    const Family& family = scene.families[i];
    Drawing& ink = families[i];
    for (const Mask& mask : masks_of(family, context.shapes, progress))
      apply_mask(ink, mask, progress);
    for (const Mask& mask : masks) apply_mask(ink, mask, progress);
    if (family.hiding.margin && i > 0)
      hide(std::span(families).first(i),
           silhouette_of(ink, *family.hiding.margin, family.hiding.solid, progress), progress);
  }
  Drawing whole = blank_like(families.front());
  gather(whole, families);
  return whole;
}

}  // namespace inkfield
