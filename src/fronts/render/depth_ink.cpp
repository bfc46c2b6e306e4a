#include "render/depth_ink.h"

#include <map>
#include "depth/engrave.h"
#include "depth/hidden_lines.h"
#include "paths/passes.h"
#include "render/masks.h"
#include "render/plan.h"
#include "render/space.h"
#include "tone/outlines.h"

namespace inkfield {
namespace {

SpaceLine seen_through(const Lens& lens, SpaceLine line) {
  for (Point3& p : line) p = lens.seen(p);
  return line;
}

std::optional<LineHalos> halos_of(const SceneSpace& space, const Drawing& sheet,
                                  const Progress& progress) {
  std::optional<LineHalos> halos;
  for (const SpaceStroke& stroke : space.strokes) {
    const std::optional<double> margin =
        stroke.family != nullptr ? stroke.family->hiding.margin : std::nullopt;
    if (!margin) continue;
    if (!halos) halos.emplace(sheet.page.canvas.box);
    halos->add(seen_through(space.lens, stroke.line), *margin + sheet.layers[stroke.pen].pen.width,
               progress);
  }
  return halos;
}

/// The visible parts of a scene's lines, in a drawing for each role.
std::array<Drawing, 3> visible_lines(const SceneSpace& space, const SeenSurfaces& view,
                                     const Drawing& sheet, const PlacedShapes& shapes,
                                     const Progress& progress) {
  const std::optional<LineHalos> halos = halos_of(space, sheet, progress);
  // A line is tried a little above the ground, which it would otherwise dip into between its
  // points.
  const Lens& lens = space.lens;
  const Point3 lift{0, 0.04 * lens.down.z, 0.04 * lens.toward.z + 0.02};
  const auto is_hidden = [&](Point3 seen, double slope) {
    return view.hide(seen + lift) || (halos && halos->hide(seen, slope));
  };
  std::vector<std::vector<Polyline>> parts(space.strokes.size());
  each_in_parallel(parts.size(), 1, progress, [&](std::size_t i) {
    parts[i] =
        visible_parts(seen_through(lens, space.strokes[i].line), sheet.page.canvas.box, is_hidden);
  });
  std::array drawings{sheet, sheet, sheet};
  std::map<const Family*, std::vector<Mask>> masks{{nullptr, {}}};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto& [line, pen, role, family] = space.strokes[i];
    if (family != nullptr && !masks.contains(family))
      masks[family] = masks_of(*family, shapes, progress);
    Layer& layer = drawings.at(static_cast<std::size_t>(role)).layers[pen];
    for (const Mask& mask : masks[family])
      parts[i] = masked(std::move(parts[i]), mask, 0, progress.silent());
    // Between two halos, a short part reads as a speck.
    if (halos)
      std::erase_if(parts[i],
                    [&](const Polyline& part) { return length(part) < 4 * layer.pen.width; });
    std::ranges::move(parts[i], std::back_inserter(layer.strokes));
  }
  return drawings;
}

/// Adds the outlines and the engraving.
void draw_surfaces(SceneInk& ink, const SceneSpace& space, const SeenSurfaces& view,
                   const Forces& forces, const World& world, const Progress& progress) {
  Drawing& drawing = ink.drawing;
  const std::vector<Finish>& finishes = space.surfaces.finishes;
  double finest_mm = infinity;
  for (const Finish& finish : finishes) {
    if (finish.has_outlines || finish.lines != SolidLines::none)
      finest_mm = std::min(finest_mm, drawing.layers[finish.pen].pen.width);
  }
  if (finest_mm == infinity) return;
  const std::vector<SurfaceOutline> outlines =
      surface_outlines(view, std::clamp(finest_mm / 5, 0.1, 0.3), progress.stage("outlining"));
  for (const auto& [line, part] : outlines) {
    if (finishes[part].has_outlines) drawing.layers[finishes[part].pen].strokes.push_back(line);
  }
  const EngravingJob job{&outlines,
                         &drawing,
                         space.depth.light.value_or(Light{}),
                         fixed(space.depth.camera.value_or(Camera{}).azimuth),
                         &forces,
                         &world};
  for (Engraving& engraving : engrave(view, job, progress)) {
    Layer& layer = drawing.layers[engraving.pen];
    // Outlines are meant to stand out from the tone, so their ink is asked for too.
    const Grid& shade = engraving.target;
    const Grid outlined = shares_inked_by(layer.strokes, shade, layer.pen.width, progress);
    ink.targets.push_back(
        {engraving.pen, grid_like(shade, progress, [&](std::size_t x, std::size_t y) {
           const bool is_on_canvas = drawing.page.canvas.contains(shade.middle_of(x, y));
           return is_on_canvas
                      ? std::lerp(shade.row(y)[x], 1.0F, std::min(outlined.row(y)[x], 1.0F))
                      : 0;
         })});
    std::ranges::move(engraving.strokes, std::back_inserter(layer.strokes));
  }
}

}  // namespace

SceneInk depth_ink_of(const Scene& scene, const SceneContext& context, const std::vector<Pen>& pens,
                      const Progress& progress, const Cache& cache) {
  const SceneContext plan = plan_context(scene, context);
  SceneSpace space = space_of(scene, context, plan, pens, progress, cache);
  const Canvas& canvas = context.page.canvas;
  const Drawing sheet = blank_drawing(context.page, pens);
  SceneInk ink{
      sheet, {{}, canvas.box.center(), space.lens.scale}, {}, std::move(space.warnings), {}};
  const SeenSurfaces view(space.surfaces, space.lens, canvas.box.grown(1), progress);

  const World world = world_of(plan_of(scene), plan, progress);
  Forces forces = scene.forces;
  pin(forces, world);
  draw_surfaces(ink, space, view, forces, world, progress);
  std::array<Drawing, 3> lines =
      visible_lines(space, view, sheet, context.shapes, progress.stage("hiding"));
  auto& [unspaced, spaced, route] = lines;
  check_ink_length(unspaced);
  if (scene.paths.spacing > 0)
    unspaced = space_evenly(std::move(unspaced), scene.paths.spacing, progress.stage("spacing"),
                            scene.paths.close_rings);
  gather(ink.drawing, std::span(lines).first(2));
  if (has_ink(route) && scene.depth.terrain)
    hide({&ink.drawing, 1}, silhouette_of(route, scene.depth.terrain->clearance, 0, progress),
         progress);
  gather(ink.drawing, {&route, 1});

  ink.drawing = clip_to(std::move(ink.drawing), canvas, progress.silent());
  if (context.window) {
    apply_mask(ink.drawing, {context.window, true}, progress);
    for (ToneTarget& target : ink.targets)
      clear_masked(target.shares, {context.window, true}, progress);
  } else if (scene.hiding.margin) {
    ink.body = area_covered_by(view, progress.silent());
  }
  if (!has_ink(ink.drawing))
    ink.why_empty =
        "the camera sees no line; check the solids' places and sizes, the terrain's lines, and "
        "camera.center and zoom";
  return ink;
}

}  // namespace inkfield
