#include "render/trails.h"

#include <algorithm>

#include "compose/layering.h"
#include "render/masks.h"
#include "render/world.h"
#include "sim/fit.h"
#include "sim/forces/curve_force.h"
#include "sim/recorder.h"

namespace inkfield {
namespace {

std::string why_empty(const Scene& scene, const SceneContext& context,
                      const Simulation& simulation) {
  const Particles& particles = simulation.particles();
  if (context.frame && context.frame->window)
    return "no particle draws on the canvas within this frame's window";
  if (scene.image && scene.image->tone && scene.image->style == PhotoStyle::lines)
    return "the photo has no lines that stand out from their paper; try another image.style";
  if (is_toned(scene))
    return "the photo asks for next to no ink; check image.crop, image.gamma and the pens' "
           "colours, and any cut-out or vignette";
  if (std::ranges::all_of(scene.families, [](const Family& f) { return f.mark == Mark::none; })) {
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
  Forces forces = scene.forces;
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

/// Only a photo's pens have their looks, which nothing else in this stage may go by.
Drawing blank_for(const SceneContext& context) {
  Drawing blank{context.page, {}};
  for (const std::string& name : context.pens) {
    const auto own = std::ranges::find(context.palette.pens, name, &Pen::name);
    blank.layers.push_back(
        {own != context.palette.pens.end() ? *own : Pen{name, {}, 0.3, 1, {}}, {}});
  }
  return blank;
}

void choose_for_photo(Trails& trails, const Scene& scene, const SceneContext& context,
                      const Progress& progress) {
  std::vector<Drawing> families = masked_families(trails, scene, context, progress);
  Drawing lines = blank_like(families.front());
  gather(lines, families);
  const CleanAreas clean{*trails.holes, photo_masks_of(scene, context, progress)};
  trails.targets = draw_photo(scene, context, lines, clean, trails.warnings, progress);
  trails.families.push_back(std::move(lines));
}

}  // namespace

std::size_t bytes_of(const Trails& trails) {
  std::size_t bytes = bytes_of(trails.arcs) + bytes_of(trails.targets);
  for (const Drawing& family : trails.families) bytes += bytes_of(family);
  for (const std::vector<Spine>& family : trails.spines) {
    for (const Spine& spine : family) bytes += sizeof(Spine) + spine.size() * sizeof(SpinePoint);
  }
  return bytes;
}

Trails trails_of(const Scene& scene, const SceneContext& context, const Progress& progress) {
  const World world = world_of(scene, context, progress);
  const Drawing blank = blank_for(context);
  Trails trails{.arcs = blank, .transform = world.transform};
  if (scene.families.empty()) return trails;

  const Canvas& canvas = context.page.canvas;
  const auto start = [&] { return Simulation(scene.families, scene.forces, world, progress); };
  if (scene.paths.fit)
    trails.transform =
        fitted_transform(start(), scene.families, canvas, scene.paths.fit_share, progress);
  Simulation simulation = start();
  const Moment moment = context.frame.value_or(Moment{});
  Recorder recorder(simulation, scene.families, trails.transform, canvas,
                    moment.first_inked_step(scene.simulation), progress);
  if (!scene.image || uses_trails(*scene.image))
    simulation.run(&recorder, progress.stage("simulating"), moment);
  trails.warnings = warnings_about(simulation.particles(), scene);
  trails.families.assign(scene.families.size(), blank);
  for (std::size_t i = 0; i < trails.families.size(); ++i) {
    recorder.finish(i, trails.families[i].layers, progress);
    trails.spines.push_back(recorder.take_spines(i));
  }
  recorder.add_arcs(trails.arcs.layers, progress);
  trails.holes = std::make_shared<const Region>(recorder.holes());

  if (is_toned(scene)) choose_for_photo(trails, scene, context, progress);
  if (std::ranges::none_of(trails.families, has_ink) &&
      std::ranges::all_of(trails.spines, &std::vector<Spine>::empty))
    trails.why_empty = why_empty(scene, context, simulation);
  return trails;
}

Scene trail_settings_of(Scene scene) {
  scene.hiding = {};
  scene.paths = {scene.paths.fit, scene.paths.fit_share};
  for (Family& family : scene.families) {
    family.hiding = {};
    family.band = draws_bands(family) ? BandStyle{.fill = BandFill::along} : BandStyle{};
  }
  return scene;
}

}  // namespace inkfield
