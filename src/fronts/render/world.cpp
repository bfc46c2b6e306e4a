#include "render/world.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "core/text.h"
#include "recipe/texts.h"
#include "render/blanking.h"
#include "render/photo.h"
#include "render/plan.h"
#include "sim/forces/outline_field.h"

namespace inkfield {
namespace {

/// A shape's distances are worked out when a formula first names it.
std::shared_ptr<const FormulaScope> scope_in(const World& world, const SceneContext& context) {
  struct Known {
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<const OutlineField>> fields;
  };
  FormulaScope scope = formula_scope(context.params, context.seed);
  scope.image = [photo = world.photo](Point p) { return photo->darkness_at(p); };
  scope.distance_to = [world, known = std::make_shared<Known>()](
                          const std::string& shape) -> FormulaScope::AtPlace {
    const std::scoped_lock lock(known->mutex);
    auto& field = known->fields[shape];
    if (!field)
      field = std::make_shared<OutlineField>(
          shape, 4 * limits::shape_mm / world.transform.mm_per_unit, world);
    return [own = field](Point p) { return own->distance_from(p); };
  };
  return std::make_shared<FormulaScope>(std::move(scope));
}

FinalState simulate_scene(const Scene& scene, const SceneContext& context,
                          const Progress& progress) {
  if (scene.families.empty()) return {};
  if (moves_in_space(scene.forces))
    throw InputError(
        "simulate reports on flat scenes, and a drift of three formulas is not; use render");
  Simulation simulation(scene.families, scene.forces,
                        world_of(scene, plan_context(scene, context), progress), progress);
  const Moment moment = context.frame.value_or(Moment{});
  simulation.run(nullptr, progress.stage("simulating"), moment);
  Totals totals;
  for (const auto& force : simulation.forces())
    force->sum_up(simulation.particles(), totals, progress.stage("summing up"));
  return {simulation.particles(), moment.end_step(scene.simulation), totals,
          warnings_about(simulation.particles(), scene)};
}

}  // namespace

World world_of(const Scene& scene, const SceneContext& context, const Progress& progress) {
  const double scale = scene.simulation.scale;
  World world{scene.simulation,     world_canvas(context.designed, scale),
              Stream(context.seed), names_in(scene.families),
              context.pens,         world_photo_of(scene, context),
              context.shapes,       {{}, context.page.canvas.box.center(), scale * context.zoom},
              progress.silent(),    context.zoom};
  world.random = Stream(context.seed, scope_in(world, context));
  return world;
}

World world_of(const Recipe& recipe) {
  return world_of(recipe.scenes[0], context_of(recipe, 0, shapes_of(recipe)));
}

Recipe pinned(Recipe recipe) {
  const Stream stream = stream_of(recipe, recipe.seed);
  for (Param& param : recipe.params.entries) param.value = stream.scope().params.at(param.name);
  recipe.shapes = pinned(std::move(recipe.shapes), stream);
  const PlacedShapes shapes = shapes_of(recipe);
  const Recipe drawn = blanked(recipe);  // magnets keep clear of what is seen of a photo
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i) {
    Scene& scene = recipe.scenes[i];
    const SceneContext context = context_of(recipe, i, shapes);
    pin(scene.forces, world_of(drawn.scenes[i], plan_context(scene, context)));
    scene.depth = pinned(std::move(scene.depth), depth_stream(context));
  }
  return recipe;
}

std::vector<std::string> warnings_about(const Particles& particles, const Scene& scene) {
  const auto lost = std::ranges::count(particles.life, Life::lost);
  if (lost == 0) return {};
  if (has_formulas(scene)) {
    return {
        fmt::format("{} of {} particles end where a formula gives no number, or too large a one; "
                    "look for a division by 0, or the root or logarithm of a negative number",
                    lost, particles.count())};
  }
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
