#include "render/masks.h"

#include <fmt/format.h>

#include <utility>
#include "compose/layering.h"
#include "core/error.h"
#include "ribbon/draw.h"
#include "ribbon/lay.h"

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

std::vector<Mask> photo_masks_of(const Scene& scene, const SceneContext& context,
                                 const Progress& progress) {
  std::vector<Mask> masks = masks_of(scene, context, progress);
  std::ranges::copy(masks_of(scene.families.front(), context.shapes, progress),
                    std::back_inserter(masks));
  return masks;
}

std::vector<Drawing> masked_families(Trails& trails, const Scene& scene,
                                     const SceneContext& context, const Progress& progress) {
  std::vector<Drawing> families = std::exchange(trails.families, {});
  const std::vector<Mask> common = masks_of(scene, context, progress);
  std::vector<BandOffer> offers;
  for (std::size_t i = 0; i < families.size(); ++i) {
    const Family& family = scene.families[i];
    BandOffer& offer = offers.emplace_back(BandOffer{std::move(trails.spines[i]), family.band.pack,
                                                     masks_of(family, context.shapes, progress)});
    std::ranges::copy(common, std::back_inserter(offer.masks));
    if (offer.pack) *offer.pack *= context.zoom;
    // A circle's size is that of the line round it.
    for (Spine& spine : offer.spines) {
      if (spine.size() == 1) spine[0].width += families[i].layers[spine[0].pen].pen.width;
    }
  }
  const InkArea area{context.page.canvas, *trails.holes};
  const bool has_bands = std::ranges::any_of(scene.families, draws_bands);
  std::vector<std::vector<Band>> bands =
      lay_bands(offers, area, has_bands ? progress.stage("packing") : progress);

  for (std::size_t i = 0; i < families.size(); ++i) {
    const Family& family = scene.families[i];
    if (draws_bands(family)) {
      draw_bands({std::move(bands[i]), family.band, family.hiding.margin, offers[i].masks}, area,
                 std::span(families).first(i + 1), progress.stage("filling"));
    }
    for (const Mask& mask : offers[i].masks) apply_mask(families[i], mask, progress);
    if (family.hiding.margin && i > 0 && !draws_bands(family))
      hide(std::span(families).first(i),
           silhouette_of(families[i], *family.hiding.margin, family.hiding.solid, progress),
           progress);
  }
  return families;
}

}  // namespace inkfield
