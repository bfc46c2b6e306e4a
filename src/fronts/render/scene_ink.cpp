#include "render/scene_ink.h"

#include "compose/layering.h"
#include "paths/passes.h"
#include "recipe/texts.h"
#include "render/depth_ink.h"
#include "render/masks.h"

namespace inkfield {
namespace {

const char* why_none_is_left(const Scene& scene) {
  if (std::ranges::any_of(scene.families, [](const Family& family) {
        return family.band.pack && draws_bands(family);
      }))
    return "no ribbon or circle has room; make them narrower, or their trails longer and calmer";
  return "its masks leave no ink; check inside, outside and the shapes' places";
}

}  // namespace

std::string ink_key(const Scene& scene, const SceneContext& context, const std::vector<Pen>& pens) {
  std::string key = cache_key(scene, context);
  for (const Pen& pen : pens) key = key_of(key, pen.width);
  return key;
}

SceneInk ink_of(const Scene& scene, const SceneContext& context, const std::vector<Pen>& pens,
                const Progress& progress, const Cache& cache) {
  if (has_depth(scene)) return depth_ink_of(scene, context, pens, progress, cache);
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
  std::vector<Drawing> families = is_toned(scene)
                                      ? std::move(trails.families)
                                      : masked_families(trails, scene, context, progress);
  Drawing& drawing = ink.drawing;
  Drawing bands = blank_like(drawing);  // whose lines no spacing may thin
  if (is_toned(scene)) drawing = std::move(families.front());
  for (std::size_t i = 0; i < families.size() && !is_toned(scene); ++i)
    gather(draws_bands(scene.families[i]) ? bands : drawing, {&families[i], 1});
  for (const Mask& mask : masks_of(scene, context, progress))
    apply_mask(trails.arcs, mask, progress);
  gather(drawing, {&trails.arcs, 1});
  for (Layer& layer : drawing.layers) layer.barriers.add(trails.holes);
  if (!has_ink(drawing) && !has_ink(bands))
    ink.why_empty = trails.why_empty.empty() ? why_none_is_left(scene) : trails.why_empty;
  check_ink_length(drawing);
  if (scene.paths.spacing > 0)
    drawing = space_evenly(std::move(drawing), scene.paths.spacing, progress.stage("spacing"),
                           scene.paths.close_rings);
  gather(drawing, {&bands, 1});
  return ink;
}

SceneInk kept_ink_of(const Scene& scene, const SceneContext& context, const std::vector<Pen>& pens,
                     const Progress& progress, const Cache& cache) {
  const auto draw = [&] { return ink_of(scene, context, pens, progress, cache); };
  return cache.keeps_results() ? cache.get(ink_key(scene, context, pens), progress, draw) : draw();
}

void drop_short(Drawing& ink, const ScenePaths& paths) {
  if (paths.min_length > 0)
    ink = drop_short_strokes(std::move(ink), paths.min_length, paths.keep_dots);
}

Silhouette silhouette_of(const Scene& scene, const SceneInk& ink, const SharedPolygon& window,
                         const Progress& progress) {
  const double margin_mm = scene.hiding.margin.value_or(0);
  if (window) return silhouette_of(ink.drawing, *window, margin_mm);
  if (ink.body.empty()) return silhouette_of(ink.drawing, margin_mm, scene.hiding.solid, progress);
  Silhouette whole = silhouette_of(ink.drawing, Polygon(ink.body), margin_mm);
  if (scene.families.empty()) return whole;
  const Silhouette lines = silhouette_of(ink.drawing, margin_mm, scene.hiding.solid, progress);
  Rings both = grown(whole.outline, whole.growth_mm, progress);
  append(both, grown(lines.outline, lines.growth_mm, progress));
  return {filled(both, FillRule::nonzero, progress)};
}

}  // namespace inkfield
