#include "render/owner.h"

#include "compose/shape_ink.h"
#include "recipe/texts.h"
#include "render/blanking.h"
#include "render/masks.h"
#include "render/plan.h"
#include "render/space.h"

namespace inkfield {
namespace {

constexpr double same_line_mm = 0.02;

std::optional<Point> nearest_ink(const Drawing& drawing, Point point, double reach_mm) {
  std::optional<Point> nearest;
  for (const Layer& layer : drawing.layers) {
    for (const Polyline& stroke : layer.strokes) {
      for (std::size_t i = 1; i < stroke.size(); ++i) {
        const Point own = nearest_on({stroke[i - 1], stroke[i]}, point);
        if (distance(own, point) > reach_mm) continue;
        nearest = own;
        reach_mm = distance(own, point);
      }
    }
  }
  return nearest;
}

Part owner_in_depth(const Part& part, const Scene& scene, const SceneContext& context,
                    const std::vector<Pen>& pens, Point point, const Progress& progress,
                    const Cache& cache) {
  const SceneSpace space =
      space_of(scene, context, plan_context(scene, context), pens, progress, cache);
  const SeenSurfaces view(space.surfaces, space.lens, Box{point, point}.grown(2), progress);
  // The ground's top and sides come before the solids. An outline lies just beside its solid.
  const std::vector<Finish>& finishes = space.surfaces.finishes;
  const std::size_t first = !finishes.empty() && finishes[0].is_ground ? 2 : 0;
  for (const Point aside : {Point{}, {0.4, 0}, {-0.4, 0}, {0, 0.4}, {0, -0.4}}) {
    const std::uint32_t face = view.sight_at(point + aside).face;
    if (face == no_face || space.surfaces.parts[face] < first) continue;
    const std::size_t solid = space.surfaces.parts[face] - first;
    if (solid < scene.depth.solids.size()) return {part.scene, "solid", solid};
  }
  if (scene.depth.terrain) return {part.scene, "terrain"};
  return scene.families.empty() ? part : Part{part.scene, "family", 0};
}

Part owner_in_trails(const Part& part, const Scene& scene, const SceneContext& context,
                     const Drawing& blank, Point point, const Progress& progress,
                     const Cache& cache) {
  const Scene drawn = trail_settings_of(scene);
  Trails trails = cache.get(cache_key(drawn, context), progress,
                            [&] { return trails_of(drawn, context, progress); });
  if (nearest_ink(trails.arcs, point, same_line_mm)) return {part.scene, "magnets"};
  for (Drawing& family : trails.families) set_looks(family, blank);
  const std::vector<Drawing> families = masked_families(trails, scene, context, progress);
  for (std::size_t i = families.size(); i-- > 0;) {
    if (nearest_ink(families[i], point, same_line_mm)) return {part.scene, "family", i};
  }
  return families.size() == 1 ? Part{part.scene, "family", 0} : part;
}

}  // namespace

std::optional<Part> owner_at(const Recipe& given, Point point, double reach_mm,
                             const Progress& progress, const Cache& cache) {
  const Recipe recipe = blanked(given, progress, cache);
  const Drawing picture = draw_picture(recipe, progress, cache).drawing;
  const std::optional<Point> ink = nearest_ink(picture, point, reach_mm);
  const PlacedShapes shapes = shapes_of(recipe, progress);
  for (std::size_t i = shapes.size(); i-- > 0;) {
    Drawing own = blank_like(picture);
    draw_shape(recipe.shapes[i], shapes[i], own, progress);
    if (ink ? nearest_ink(own, *ink, same_line_mm).has_value()
            : has_ink(own) && shapes[i].area->contains(point))
      return Part{0, "shape", i};
  }
  for (std::size_t i = recipe.scenes.size(); ink && i-- > 0;) {
    const Scene& scene = recipe.scenes[i];
    const SceneContext context = context_of(recipe, i, shapes);
    if (!nearest_ink(kept_ink_of(scene, context, recipe.pens, progress, cache).drawing, *ink,
                     same_line_mm))
      continue;
    if (is_toned(scene)) return Part{i, "image"};
    return has_depth(scene)
               ? owner_in_depth({i}, scene, context, recipe.pens, *ink, progress, cache)
               : owner_in_trails({i}, scene, context, picture, *ink, progress, cache);
  }
  return std::nullopt;
}

}  // namespace inkfield
