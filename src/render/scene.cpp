#include "render/scene.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/text.h"
#include "paths/passes.h"
#include "recipe/scenes.h"
#include "render/layering.h"
#include "sim/fit.h"
#include "sim/recorder.h"

namespace inkfield {
namespace {

std::vector<std::string> warnings_about(const Particles& particles) {
  const auto lost = std::ranges::count(particles.life, Life::lost);
  if (lost == 0) return {};
  return {
      fmt::format("{} of {} particles became infinite or NaN, and their trails end there; try "
                  "a smaller dt, a weaker force or a max_speed",
                  lost, particles.count())};
}

std::string why_empty(const Recipe& recipe, const Simulation& simulation) {
  const Particles& particles = simulation.particles();
  if (recipe.frame && recipe.frame->window)
    return "no particle draws on the canvas within this frame's window";
  if (is_toned(recipe))
    return "the photo asks for next to no ink; check image.crop, image.gamma and the pens' colours";
  if (std::ranges::all_of(recipe.families, [](const Family& f) { return f.mark == Mark::none; })) {
    return R"(every family has mark = "none")";
  }
  if (std::ranges::all_of(particles.life, [](Life life) { return life == Life::unborn; })) {
    return "no particle is born before the last step";
  }
  if (std::ranges::none_of(particles.position,
                           [&](Point p) { return simulation.world().canvas.contains(p); })) {
    return "the particles are off the canvas; try paths.fit = true, or a smaller simulation.scale";
  }
  for (const auto& force : simulation.forces()) {
    for (const Disc& hole : force->holes()) {
      const auto is_inside = [&](Point p) { return distance(p, hole.center) < hole.radius; };
      if (std::ranges::all_of(particles.position, is_inside))
        return "an obstacle covers all the particles; make it smaller";
    }
  }
  Forces forces = recipe.forces;
  pin(forces, simulation.world());
  if (forces.curve_force && forces.curve_force->rules.empty()) {
    return "curve force has no rule; add a second family, or same_family = true";
  }
  if (std::ranges::count(particles.life, Life::alive) == 0) {
    return "the particles end before they draw; check warmup, lifetime, every and capture";
  }
  return "the particles hardly move, or leave no ink; check speeds, forces, simulation.scale, fade "
         "and every";
}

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

/// The masks on all of a scene's ink.
std::vector<Mask> masks_of(const Recipe& scene, const PlacedShapes& shapes,
                           const SharedPolygon& window, const Progress& progress) {
  std::vector<Mask> masks;
  if (window) masks.push_back({window, true});
  std::vector<std::string> obstacles;
  for (const Obstacle& obstacle : scene.forces.obstacles) {
    if (obstacle.shape) std::ranges::copy(as_list(*obstacle.shape), std::back_inserter(obstacles));
  }
  if (!obstacles.empty()) masks.push_back({area_of(obstacles, shapes, progress), false});
  return masks;
}

}  // namespace

Drawing blank_drawing(const Recipe& recipe) {
  Drawing drawing{lay_out(recipe.page), {}};
  for (const Pen& pen : recipe.pens) drawing.layers.push_back({pen, {}});
  return drawing;
}

World world_of(const Recipe& scene, const PlacedShapes& shapes, const Progress& progress) {
  const Canvas canvas = lay_out(scene.page).canvas;
  const double scale = scene.simulation.scale;
  return {scene.simulation,
          world_canvas(canvas, scale),
          Stream(scene.seed),
          names_in(scene.families),
          names_in(scene.pens),
          world_photo_of(scene),
          shapes,
          {{}, canvas.box.center(), scale},
          progress.silent()};
}

World world_of(const Recipe& sheet) { return world_of(sheet, shapes_of(sheet)); }

ScenePicture draw_scene(const Recipe& scene, const PlacedShapes& shapes,
                        const SharedPolygon& window, const Progress& progress) {
  const Drawing blank = blank_drawing(scene);
  const World world = world_of(scene, shapes, progress);
  ScenePicture picture{blank, world.frame};
  if (scene.families.empty()) return picture;
  const auto start = [&] { return Simulation(scene.families, scene.forces, world, progress); };
  if (scene.paths.fit)
    picture.frame =
        fitted_frame(start(), scene.families, blank.page.canvas, scene.paths.fit_share, progress);
  Simulation simulation = start();
  const Moment moment = scene.frame.value_or(Moment{});
  Recorder recorder(simulation, scene.families, picture.frame, blank.page.canvas,
                    moment.first_inked_step(scene.simulation), progress);
  simulation.run(&recorder, progress.stage("simulating"), moment);
  picture.warnings = warnings_about(simulation.particles());

  std::vector<Mask> masks = masks_of(scene, shapes, window, progress);
  bool had_trails = false;
  std::vector<Drawing> families;
  for (const Family& family : scene.families) {
    Drawing ink = blank;
    recorder.finish(families.size(), ink.layers, progress);
    had_trails = had_trails || has_ink(ink);
    for (const Mask& mask : masks_of(family, shapes, progress)) apply_mask(ink, mask, progress);
    for (const Mask& mask : masks) apply_mask(ink, mask, progress);
    if (family.hiding.margin && !families.empty())
      hide(families, silhouette_of(ink, *family.hiding.margin, family.hiding.solid, progress),
           progress);
    families.push_back(std::move(ink));
  }
  Drawing& drawing = picture.drawing;
  gather(drawing, families);

  std::vector<Drawing> arcs{blank};
  recorder.add_arcs(arcs[0].layers, progress);
  for (const Mask& mask : masks) apply_mask(arcs[0], mask, progress);
  if (is_toned(scene)) {
    std::ranges::copy(masks_of(scene.families.front(), shapes, progress),
                      std::back_inserter(masks));
    picture.targets =
        draw_photo(scene, drawing, {recorder.holes(), masks}, picture.warnings, progress);
  }
  gather(drawing, arcs);
  const auto holes = std::make_shared<const Region>(recorder.holes());
  for (Layer& layer : drawing.layers) layer.barriers.add(holes);

  if (!has_ink(drawing)) {
    picture.why_empty = had_trails && !is_toned(scene)
                            ? "its masks leave no ink; check inside, outside and the shapes' places"
                            : why_empty(scene, simulation);
  }
  check_ink_length(drawing);
  if (scene.paths.spacing > 0)
    drawing = space_evenly(std::move(drawing), scene.paths.spacing, progress.stage("spacing"),
                           scene.paths.close_rings);
  return picture;
}

FinalState simulate_scene(const Recipe& scene, const PlacedShapes& shapes,
                          const Progress& progress) {
  if (scene.families.empty()) return {};
  Simulation simulation(scene.families, scene.forces, world_of(scene, shapes, progress), progress);
  const Moment moment = scene.frame.value_or(Moment{});
  simulation.run(nullptr, progress.stage("simulating"), moment);
  Totals totals;
  for (const auto& force : simulation.forces())
    force->sum_up(simulation.particles(), totals, progress.stage("summing up"));
  return {simulation.particles(), moment.end_step(scene.simulation), totals,
          warnings_about(simulation.particles())};
}

}  // namespace inkfield
