#include "recipe/photo_pens.h"

#include <algorithm>
#include "core/text.h"
#include "sim/forces/magnets.h"

namespace inkfield {

bool draws_with(const Family& family, std::string_view pen) {
  if (family.mark == Mark::none) return false;
  return is_among(pen, family.pen.values) ||
         std::ranges::count(family.pen.curve, pen, &CurveKey<std::string>::value) > 0;
}

Palette palette_of(const Recipe& recipe, const Scene& scene) {
  std::vector<Pen> pens;
  for (const Pen& pen : recipe.pens) {
    if (scene.image && scene.image->pens) {
      if (is_among(pen.name, *scene.image->pens)) pens.push_back(pen);
      continue;
    }
    const bool has_other_work =
        std::ranges::any_of(recipe.shapes,
                            [&](const Shape& s) { return draws_with(s, pen.name); }) ||
        (recipe.caption && recipe.caption->pen == pen.name) ||
        (scene.forces.magnets && scene.forces.magnets->halo_pen == pen.name);
    const auto is_its_family = [&](const Family& family) { return draws_with(family, pen.name); };
    if (!has_other_work || std::ranges::any_of(scene.families, is_its_family)) pens.push_back(pen);
  }
  return palette_of(recipe.page.color, pens.empty() ? recipe.pens : pens);
}

bool stipples(const Pen& pen, const Scene& scene) {
  if (scene.image && scene.image->style != PhotoStyle::trails) return false;
  bool has_dots = false;
  for (const Family& family : scene.families) {
    if (!draws_with(family, pen.name)) continue;
    if (family.mark != Mark::dot) return false;
    has_dots = true;
  }
  return has_dots || std::ranges::all_of(scene.families, [](const Family& f) {
           return f.mark == Mark::dot || f.mark == Mark::none;
         });
}

double outlines_in(const Scene& scene) {
  if (!scene.image) return 0;
  const PhotoStyle style = scene.image->style;
  const bool has_lines = style == PhotoStyle::waves || style == PhotoStyle::scribble ||
                         (style == PhotoStyle::trails &&
                          std::ranges::count(scene.families, Mark::dot, &Family::mark) == 0);
  return scene.image->outlines.value_or(has_lines ? 1 : 0);
}

}  // namespace inkfield
