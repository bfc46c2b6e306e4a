#include "recipe/check.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "recipe/photo_file.h"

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

}  // namespace

Caption caption_of(const Recipe& recipe) {
  if (!recipe.caption) return {};
  try {
    return typeset_caption(*recipe.caption,
                           caption_text(*recipe.caption, recipe.title, recipe.seed),
                           lay_out(recipe.page), recipe.pens);
  } catch (const KeyError& error) {
    throw KeyError("caption." + error.key, error.what());
  }
}

void check_recipe(const Recipe& recipe) {
  check_names(names_in(recipe.families), "family", limits::families);
  check_names(names_in(recipe.pens), "pen", limits::pens);

  (void)caption_of(recipe);
  check_photo(recipe);
  check_against(recipe.forces, recipe.families, recipe.simulation);

  std::size_t particles = 0;
  for (std::size_t i = 0; i < recipe.families.size(); ++i) {
    particles += recipe.families[i].population();
    if (particles > limits::particles) {
      throw KeyError(
          fmt::format("family[{}].{}", i,
                      recipe.families[i].particles.empty() ? "count" : "particles"),
          fmt::format("brings the particles to {}; the limit is {}", particles, limits::particles));
    }
  }
  const double steps = recipe.simulation.total_steps();
  if (static_cast<double>(particles) * steps > limits::particle_steps) {
    throw KeyError(
        "simulation.steps",
        fmt::format(
            "with {} particles is over the limit of {:g} particle-steps; use fewer of either",
            particles, limits::particle_steps));
  }
}

}  // namespace inkfield
