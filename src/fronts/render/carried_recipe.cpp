#include "render/carried_recipe.h"

#include <algorithm>

#include "recipe/stored.h"
#include "render/blanking.h"

namespace inkfield {
namespace {

/// The passes that the user has set, of those that later commands take from a file's recipe.
bool take_lasting_passes(const Value& document, const PathSettings& now, PathSettings& stored) {
  const Value& given = document["paths"];
  if (given["max_coats"].is_set()) stored.max_coats = now.max_coats;
  if (given["reverse"].is_set()) stored.reverse = now.reverse;
  return given["max_coats"].is_set() || given["reverse"].is_set();
}

/// The recipe with whatever is taken from it next time as it is now, or a `--set` would not last.
Recipe restated(Recipe recipe, const SvgKeys& keys, bool was_cut) {
  recipe.page.color = keys.page.color;
  recipe.machines = keys.machines;
  for (Pen& pen : recipe.pens) {
    const auto now = std::ranges::find(keys.pens, pen.name, &Pen::name);
    if (now != keys.pens.end()) pen = *now;
  }
  for (Scene& scene : recipe.scenes) {
    std::optional<ImageSettings>& image = scene.image;
    if (!image || !image->pixels) continue;
    if (keys.image && keys.image->embed) image->embed = keys.image->embed;
    if (was_cut && !image->embed) image->embed = false;
  }
  return recipe;
}

bool embeds_by_default(const Recipe& recipe) {
  return std::ranges::any_of(recipe.scenes, [](const Scene& scene) {
    return scene.image && scene.image->pixels && !scene.image->embed;
  });
}

}  // namespace

std::string carried_recipe(std::optional<Recipe> stored, const WorkshopKeys& workshop,
                           const Value& document, bool was_cut, SvgSource& source) {
  const SvgKeys& keys = source.keys;
  if (stored) {
    if (was_cut && !keys.image && embeds_by_default(*stored)) {
      source.warnings.emplace_back(
          "the canvas cuts the picture, so its files keep only the photo's hash; image.embed = "
          "true "
          "keeps the photo in them");
    }
    take_lasting_passes(document, keys.paths, stored->paths);
    return stored_text(blanked(restated(std::move(*stored), keys, was_cut)));
  }
  // Without these, a later file would have the lifts of another machine, or white ink on white.
  Workshop own{keys.page, {}, {}, keys.machines};
  own.page.color = source.drawing.page.paper;
  if (!workshop.pens.empty()) own.pens = pens_to_store(keys.pens);
  const bool has_passes = take_lasting_passes(document, keys.paths, own.paths);
  const bool is_needed = has_passes || !workshop.tables.empty() || !own.machines.given.empty() ||
                         own.page.color != PageSettings{}.color;
  return is_needed ? stored_text(own, "") : "";
}

}  // namespace inkfield
