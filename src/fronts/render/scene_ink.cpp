#include "render/scene_ink.h"

#include "compose/layering.h"
#include "paths/passes.h"
#include "recipe/texts.h"
#include "render/masks.h"

namespace inkfield {

std::string ink_key(const Scene& scene, const SceneContext& context, const std::vector<Pen>& pens) {
  std::string key = cache_key(scene, context);
  for (const Pen& pen : pens) key = key_of(key, pen.width);
  return key;
}

SceneInk ink_of(const Scene& scene, const SceneContext& context, const std::vector<Pen>& pens,
                const Progress& progress, const Cache& cache) {
  const Scene drawn = trail_settings_of(scene);
  Trails trails = cache.get(cache_key(drawn, context), progress,
                            [&] { return trails_of(drawn, context, progress); });
  SceneInk ink{blank_drawing(context.page, pens),
               trails.transform,
               std::move(trails.targets),
               std::move(trails.warnings),
               {}};
  if (trails.families.empty()) return ink;

  for (Drawing& family : trails.families) set_looks(family, ink.drawing);
  Drawing& drawing = ink.drawing =
      is_toned(scene) ? std::move(trails.families.front())
                      : masked_families(std::move(trails.families), scene, context, progress);
  for (const Mask& mask : masks_of(scene, context, progress))
    apply_mask(trails.arcs, mask, progress);
  gather(drawing, {&trails.arcs, 1});
  for (Layer& layer : drawing.layers) layer.barriers.add(trails.holes);
  if (!has_ink(drawing)) {
    ink.why_empty = trails.why_empty.empty()
                        ? "its masks leave no ink; check inside, outside and the shapes' places"
                        : trails.why_empty;
  }
  check_ink_length(drawing);
  if (scene.paths.spacing > 0)
    drawing = space_evenly(std::move(drawing), scene.paths.spacing, progress.stage("spacing"),
                           scene.paths.close_rings);
  return ink;
}

}  // namespace inkfield
