#include "render/world.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "render/photo.h"

namespace inkfield {
namespace {

FinalState simulate_scene(const Scene& scene, const SceneContext& context,
                          const Progress& progress) {
  if (scene.families.empty()) return {};
  Simulation simulation(scene.families, scene.forces, world_of(scene, context, progress), progress);
  const Moment moment = context.frame.value_or(Moment{});
  simulation.run(nullptr, progress.stage("simulating"), moment);
  Totals totals;
  for (const auto& force : simulation.forces())
    force->sum_up(simulation.particles(), totals, progress.stage("summing up"));
  return {simulation.particles(), moment.end_step(scene.simulation), totals,
          warnings_about(simulation.particles())};
}

}  // namespace

World world_of(const Scene& scene, const SceneContext& context, const Progress& progress) {
  const Canvas& canvas = context.page.canvas;
  const double scale = scene.simulation.scale;
  return {scene.simulation,     world_canvas(canvas, scale),
          Stream(context.seed), names_in(scene.families),
          context.pens,         world_photo_of(scene, context),
          context.shapes,       {{}, canvas.box.center(), scale},
          progress.silent()};
}

World world_of(const Recipe& recipe) {
  return world_of(recipe.scenes[0], context_of(recipe, 0, shapes_of(recipe)));
}

Recipe pinned(Recipe recipe) {
  recipe.shapes = pinned(std::move(recipe.shapes), recipe.seed);
  const PlacedShapes shapes = shapes_of(recipe);
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i)
    pin(recipe.scenes[i].forces, world_of(recipe.scenes[i], context_of(recipe, i, shapes)));
  return recipe;
}

std::vector<std::string> warnings_about(const Particles& particles) {
  const auto lost = std::ranges::count(particles.life, Life::lost);
  if (lost == 0) return {};
  return {
      fmt::format("{} of {} particles became infinite or NaN, and their trails end there; try "
                  "a smaller dt, a weaker force or a max_speed",
                  lost, particles.count())};
}

FinalState simulate(const Recipe& recipe, const Progress& progress) {
  const PlacedShapes shapes = shapes_of(recipe, progress);
  FinalState state = simulate_scene(recipe.scenes[0], context_of(recipe, 0, shapes), progress);
  for (std::size_t i = 1; i < recipe.scenes.size(); ++i) {
    FinalState& own = state.scenes.emplace_back(
        simulate_scene(recipe.scenes[i], context_of(recipe, i, shapes), progress));
    own.name = recipe.scenes[i].name;
    for (const std::string& warning : own.warnings)
      state.warnings.push_back(fmt::format("in the scene \"{}\", {}", own.name, warning));
  }
  return state;
}

}  // namespace inkfield
