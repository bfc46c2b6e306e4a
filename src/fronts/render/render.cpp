#include "render/render.h"

#include <fmt/format.h>

#include "core/text.h"
#include "core/units.h"
#include "plotter/estimate.h"
#include "recipe/check.h"
#include "recipe/own_machine.h"
#include "recipe/stored.h"
#include "recipe/texts.h"
#include "render/blanking.h"
#include "render/pen_warnings.h"

namespace inkfield {
namespace {

/// Each family gets a pen of its name by default, even one that is meant to leave no mark. And a
/// photo uses only the pens that suit it.
std::vector<bool> pens_that_may_be_idle(const Recipe& recipe) {
  std::vector<bool> unmarked(recipe.pens.size());
  const std::vector<std::string> pens = names_in(recipe.pens);
  for (const Scene& scene : recipe.scenes) {
    if (scene.image && (scene.image->choose_pens || (scene.image->near_inks && pens.size() > 3) ||
                        scene.image->style == PhotoStyle::lines))
      unmarked.assign(pens.size(), true);
    for (const Family& family : scene.families) {
      if (family.mark == Mark::none && is_among(family.name, pens))
        unmarked[index_of(family.name, pens)] = true;
    }
  }
  return unmarked;
}

void warn_of_hours(Picture& picture, const MachineProfile& machine) {
  for (const ToneTarget& target : picture.targets) {
    const double seconds = static_cast<double>(target.dots) * timing_of({}, machine).lift_seconds;
    if (seconds < 2 * 3600) continue;
    picture.warnings.push_back(fmt::format(
        "the pen \"{}\" has {} dots, whose lifts alone take {}; a pen twice as wide "
        "needs a quarter as many",
        picture.drawing.layers[target.layer].pen.name, target.dots, duration_text(seconds)));
  }
}

/// Bridges also warn of a translucent pen.
std::string timing_key(const PassTiming& timing, const Drawing& blank) {
  std::string key = key_of(timing.lift_cost_mm);
  for (std::size_t i = 0; i < timing.pens.size(); ++i) {
    const auto& [speed, acceleration, corner, travel_speed, travel_acceleration, lift] =
        timing.pens[i];
    key = key_of(key, speed, acceleration, corner, travel_speed, travel_acceleration, lift,
                 blank.layers[i].pen.opacity);
  }
  return key;
}

}  // namespace

Rendering render(Picture picture, const PathSettings& passes, const MachineProfile& machine,
                 const Caption& caption, const Progress& progress, const Cache& cache) {
  const Drawing blank = blank_like(picture.drawing);
  const PassTiming timing = pass_timing(blank, machine);
  const std::string key = key_of(picture.key, cache_key(passes), caption.layer,
                                 fingerprint({{}, {{{}, caption.strokes}}}),
                                 goes_by_timing(passes) ? timing_key(timing, blank) : "");
  Plottable plottable = cache.get(key, progress, [&] {
    return prepare(std::move(picture.drawing), passes, timing, caption, progress);
  });
  picture.drawing = std::move(plottable.drawing);
  set_looks(picture.drawing, blank);
  picture.key = key;
  warn_of_hours(picture, machine);
  std::ranges::move(plottable.warnings, std::back_inserter(picture.warnings));
  return {std::move(picture), plottable.savings, machine};
}

Rendering render(const Recipe& recipe, const Progress& progress, const Cache& cache) {
  Rendering rendering =
      render(draw_picture(recipe, progress, cache), recipe.paths,
             profile_of(recipe.machines.plotter), caption_of(recipe), progress, cache);
  warn_about_pens(rendering.drawing, pens_that_may_be_idle(recipe), rendering.warnings);
  return rendering;
}

FileOptions file_options(const Recipe& recipe, double dpi) {
  return {recipe.title,  {}, stored_text(blanked(recipe)), dpi, no_progress, recipe.machines,
          plotter_in_use};
}

FileOptions file_options(const Workshop& workshop, const std::string& title) {
  return {.title = title,
          .fingerprint = {},
          .recipe = stored_text(workshop, title),
          .machines = workshop.machines,
          .plotter_in_use = plotter_in_use};
}

}  // namespace inkfield
