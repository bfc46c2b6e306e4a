#include "recipe/render.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "sim/fit.h"
#include "sim/recorder.h"

namespace inkfield {
namespace {

Simulation start(const Recipe& recipe) {
  return {recipe.families, recipe.forces, world_of(recipe)};
}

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
  if (std::ranges::count(particles.life, Life::alive) == 0) {
    return "the particles end before they draw; check warmup, lifetime and capture";
  }
  return "the particles hardly move, or leave no ink; check speeds, forces, simulation.scale, fade "
         "and every";
}

}  // namespace

World world_of(const Recipe& recipe) {
  return {recipe.simulation, world_canvas(lay_out(recipe.page).canvas, recipe.simulation.scale),
          Stream(recipe.seed), names_in(recipe.families), names_in(recipe.pens)};
}

Recipe pinned(Recipe recipe) {
  pin(recipe.forces, world_of(recipe));
  return recipe;
}

Rendering render(const Recipe& recipe, const Progress& progress) {
  Drawing drawing{lay_out(recipe.page), {}};
  for (const Pen& pen : recipe.pens) drawing.layers.push_back({pen, {}});
  const Canvas& canvas = drawing.page.canvas;
  const Frame frame = recipe.paths.fit ? fitted_frame(start(recipe), recipe.families, canvas,
                                                      recipe.paths.fit_share, progress)
                                       : Frame{{}, canvas.box.center(), recipe.simulation.scale};
  Simulation simulation = start(recipe);
  Recorder recorder(simulation, recipe.families, frame, canvas);
  simulation.run(&recorder, progress);
  recorder.finish(drawing.layers);

  std::vector<std::string> warnings = warnings_about(simulation.particles());
  if (warnings.empty() &&
      std::ranges::all_of(drawing.layers, [](const Layer& l) { return l.strokes.empty(); })) {
    warnings.push_back("the drawing is empty: " + why_empty(recipe, simulation));
  }
  std::string hash = fingerprint(drawing);
  return {std::move(drawing), std::move(hash), frame, std::move(warnings)};
}

FinalState simulate(const Recipe& recipe, const Progress& progress) {
  Simulation simulation = start(recipe);
  simulation.run(nullptr, progress);
  Totals totals;
  for (const auto& force : simulation.forces()) force->sum_up(simulation.particles(), totals);
  return {simulation.particles(), recipe.simulation.warmup + recipe.simulation.steps, totals,
          warnings_about(simulation.particles())};
}

}  // namespace inkfield
