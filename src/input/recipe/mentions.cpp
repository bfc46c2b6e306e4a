#include "recipe/mentions.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/suggestion.h"
#include "core/text.h"
#include "recipe/scenes.h"

namespace inkfield {
namespace {

void check_name(const ReadContext::Mention& mention, const std::vector<std::string>& known,
                std::string_view list) {
  const auto& [kind, name, where] = mention;
  if (is_among(name, known)) return;
  throw InputError(
      where, fmt::format("{} names \"{}\", but no [[{}]] has that name; {}", where.key, name, list,
                         known.empty() ? "add one" : suggestion(name, known)));
}

bool names_a_shape(const ReadContext::Mention& mention) {
  return mention.kind == Refers::shape || mention.kind == Refers::simulated_shape;
}

/// Trails on the ground are simulated flat.
bool knows_z(const Scene& scene, std::string_view key) {
  return key.starts_with("solid") || moves_in_space(scene.forces) ||
         (scene.depth.is_engraved() && scene.families.empty());
}

void refuse_fit(const Scene& scene, const Location& where, std::string_view complaint) {
  if (scene.paths.fit)
    throw InputError(where, fmt::format("{} {}; set that to false", where.key, complaint));
}

}  // namespace

std::size_t scene_of(const ReadContext::Mention& mention, const Recipe& recipe) {
  std::size_t best = 0;
  for (std::size_t i = 1; i < recipe.scenes.size(); ++i) {
    const std::string prefix = prefix_of(recipe.scenes[i]);
    if (mention.where.key.starts_with(prefix) &&
        prefix.size() > prefix_of(recipe.scenes[best]).size())
      best = i;
  }
  return best;
}

void check_shape_mentions(Mentions mentions, const Recipe& recipe) {
  const auto shapes = names_in(recipe.shapes);
  for (const auto& mention : mentions) {
    if (names_a_shape(mention)) check_name(mention, shapes, "shape");
  }
}

void mark_idle_shapes(Mentions mentions, Recipe& recipe) {
  for (Shape& shape : recipe.shapes) {
    shape.is_idle = !shape.outline && !shape.hatch &&
                    std::ranges::none_of(mentions, [&](const ReadContext::Mention& mention) {
                      return names_a_shape(mention) && mention.name == shape.name;
                    });
  }
}

void check_mentions(Mentions mentions, const Recipe& recipe) {
  check_shape_mentions(mentions, recipe);
  const auto pens = names_in(recipe.pens);
  for (const auto& mention : mentions) {
    const std::size_t index = scene_of(mention, recipe);
    const Scene& scene = recipe.scenes[index];
    const Location& where = mention.where;
    if (mention.kind == Refers::pen) check_name(mention, pens, "pen");
    if (mention.kind == Refers::family)
      check_name(mention, names_in(scene.families), index == 0 ? "family" : "scene.family");
    if (mention.kind == Refers::simulated_shape && !has_depth(scene))
      refuse_fit(scene, where, "goes by a shape, which paths.fit would move the trails away from");
    if (mention.kind == Refers::height &&
        !knows_z(scene, where.key.substr(prefix_of(scene).size())))
      throw InputError(
          where,
          where.key +
              " goes by z, which only solids, engravings and a drift of three formulas have");
    if (mention.kind != Refers::image) continue;
    if (!scene.image)
      throw InputError(
          where, where.key + " goes by the image, but there is no [image]; add one, with a file");
    refuse_fit(scene, where, "goes by the image, which paths.fit would move away from the photo");
  }
}

}  // namespace inkfield
