#include "render/plan.h"

#include "depth/ground.h"

namespace inkfield {

SceneContext plan_context(const Scene& scene, const SceneContext& context) {
  if (!scene.depth.terrain) return context;
  const Stream random = depth_stream(context);
  const Camera camera = pinned({scene.depth.camera, {}, {}, {}}, random).camera.value_or(Camera{});
  const Point size =
      ground_size(*scene.depth.terrain, camera, context.page.canvas.box.size() / context.zoom,
                  context.window != nullptr, random);
  SceneContext plan = context;
  plan.page = {size * context.zoom, {{{}, size * context.zoom}}, context.page.paper};
  plan.designed = {{{}, size}};
  const Point shift = plan.page.canvas.box.center() - context.page.canvas.box.center();
  for (PlacedShape& shape : plan.shapes) {
    Rings rings = shape.area->rings();
    for (Polyline& ring : rings) {
      for (Point& p : ring) p += shift;
    }
    shape.area = std::make_shared<Polygon>(std::move(rings));
  }
  return plan;
}

Scene plan_of(const Scene& scene) {
  Scene flat{scene.name,   scene.seed,     {},         {}, {}, {}, scene.simulation,
             scene.forces, scene.families, scene.paths};
  flat.paths.fit = flat.paths.fit && !scene.depth.has_surfaces();
  return flat;
}

Stream depth_stream(const SceneContext& context, const Progress& progress) {
  return world_of({}, context, progress).random;
}

}  // namespace inkfield
