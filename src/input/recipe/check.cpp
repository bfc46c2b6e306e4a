#include "recipe/check.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "recipe/photo_file.h"
#include "recipe/scenes.h"
#include "sim/forces/field.h"
#include "sim/zoom.h"

namespace inkfield {
namespace {

void check_names(const std::vector<std::string>& names, const std::string& list, std::size_t most) {
  if (names.size() > most)
    throw KeyError(list, fmt::format("has {} entries; the limit is {}", names.size(), most));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (index_of(names[i], names) < i) {
      throw KeyError(fmt::format("{}[{}].name", list, i),
                     fmt::format("is taken by an earlier {}; give each a name of its own", list));
    }
  }
}

/// A photo's lines belong to a pen and not to a family, so its families must agree on their masks.
void check_toned_families(const Scene& scene) {
  for (std::size_t i = 0; i < scene.families.size(); ++i) {
    const Family& family = scene.families[i];
    const Family& first = scene.families.front();
    if (draws_bands(family))
      throw KeyError(fmt::format("family[{}].mark", i),
                     "is for lines or dots where a photo's tone is drawn; set image.tone = false, "
                     "and let width or size go by the image");
    const char* key = family.hiding.margin ? "hides" : nullptr;
    if (family.clearance != first.clearance) key = "clearance";
    if (family.inside != first.inside) key = "inside";
    if (family.outside != first.outside) key = "outside";
    if (key == nullptr) continue;
    throw KeyError(
        fmt::format("family[{}].{}", i, key),
        "sets one family apart, but all draw one photo together; give it a [[scene]] of its own");
  }
}

void check_space_families(const Scene& scene, double zoom) {
  Forces others = scene.forces;
  others.field.reset();
  const FormulaField& field = *scene.forces.field;
  if (any_is_on(others) || field.direction || field.level || field.acceleration)
    throw KeyError("field.drift",
                   "has three formulas, and no other force or formula acts in space; remove those, "
                   "or give them a [[scene]] of their own");
  double steps = 0;
  for (std::size_t i = 0; i < scene.families.size(); ++i) {
    const Family& family = scene.families[i];
    if (family.mark != Mark::trail && family.mark != Mark::none)
      throw KeyError(fmt::format("family[{}].mark", i),
                     "must be a trail in a field of three formulas");
    if (support(family.fade).low < 1)
      throw KeyError(fmt::format("family[{}].fade", i),
                     "does not apply in a field of three formulas; remove it");
    steps += static_cast<double>(zoomed(family, scene.forces, zoom).population()) *
             scene.simulation.steps;
  }
  if (steps > limits::space_steps)
    throw KeyError("simulation.steps",
                   fmt::format("times the particles is over the limit of {:g} for a field of three "
                               "formulas; use fewer of either",
                               limits::space_steps));
}

void check_depth(const Scene& scene, double zoom) {
  std::vector<std::string> names;
  names.reserve(scene.depth.solids.size());
  for (const Solid& solid : scene.depth.solids)
    names.push_back(solid.name.value_or(fmt::format("[{}]", names.size())));
  check_names(names, "solid", limits::solids);
  if (moves_in_space(scene.forces) && !scene.families.empty())
    return check_space_families(scene, zoom);
  for (std::size_t i = 0; i < scene.families.size(); ++i) {
    if (scene.families[i].z)
      throw KeyError(fmt::format("family[{}].z", i),
                     "needs a field whose drift has three formulas");
  }
}

void check_scene(const Scene& scene, const SceneContext& context) {
  check_names(names_in(scene.families), "family", limits::families);
  check_photo(scene, context);
  check_depth(scene, context.zoom);
  if (is_toned(scene)) check_toned_families(scene);
  check_against(scene.forces, scene.families, scene.simulation);

  std::size_t particles = 0;
  for (std::size_t i = 0; i < scene.families.size(); ++i) {
    particles += zoomed(scene.families[i], scene.forces, context.zoom).population();
    if (particles > limits::particles) {
      throw KeyError(
          fmt::format("family[{}].{}", i,
                      scene.families[i].particles.empty() ? "count" : "particles"),
          fmt::format("brings the particles to {}; the limit is {}", particles, limits::particles));
    }
  }
  const double steps = scene.simulation.total_steps();
  if (static_cast<double>(particles) * steps > limits::particle_steps) {
    throw KeyError(
        "simulation.steps",
        fmt::format(
            "with {} particles is over the limit of {:g} particle-steps; use fewer of either",
            particles, limits::particle_steps));
  }
}

}  // namespace

Caption caption_of(const Recipe& recipe) {
  if (!recipe.caption) return {};
  const Moment moment = recipe.frame.value_or(Moment{0, 0});
  try {
    return typeset_caption(
        *recipe.caption,
        caption_text(*recipe.caption, {recipe.title, recipe.seed, moment.number, moment.count}),
        lay_out(recipe.page), recipe.pens);
  } catch (const KeyError& error) {
    throw KeyError("caption." + error.key, error.what());
  }
}

void check_lists(const Recipe& recipe) {
  check_names(names_in(recipe.pens), "pen", limits::pens);
  check_names(names_in(recipe.shapes), "shape", limits::shapes);
  check_names(names_in(std::span(recipe.scenes).subspan(1)), "scene", limits::scenes);
}

void check_recipe(const Recipe& recipe, const Progress& progress) {
  const PlacedShapes shapes = shapes_of(recipe, progress);
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i) {
    const SceneContext context = context_of(recipe, i, shapes);
    try {
      check_scene(recipe.scenes[i], context);
    } catch (const KeyError& error) {
      if (i == 0 || error.key.starts_with("pen")) throw;
      throw KeyError(prefix_at(i) + error.key, error.what());
    }
  }
  check_lists(recipe);
  (void)caption_of(recipe);
}

}  // namespace inkfield
