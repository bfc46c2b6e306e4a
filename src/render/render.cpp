#include "render/render.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "plotter/estimate.h"
#include "recipe/check.h"
#include "recipe/writer.h"
#include "render/pen_warnings.h"
#include "sim/fit.h"
#include "sim/recorder.h"

namespace inkfield {
namespace {

Simulation start(const Recipe& recipe, const Progress& progress) {
  return {recipe.families, recipe.forces, world_of(recipe), progress};
}

std::vector<std::string> warnings_about(const Particles& particles) {
  const auto lost = std::ranges::count(particles.life, Life::lost);
  if (lost == 0) return {};
  return {
      fmt::format("{} of {} particles became infinite or NaN, and their trails end there; try "
                  "a smaller dt, a weaker force or a max_speed",
                  lost, particles.count())};
}

/// Each family gets a pen of its name by default, even one that is meant to leave no mark.
std::vector<bool> pens_of_unmarked_families(const Recipe& recipe) {
  std::vector<bool> unmarked;
  unmarked.reserve(recipe.pens.size());
  for (const Pen& pen : recipe.pens) {
    unmarked.push_back(std::ranges::any_of(recipe.families, [&](const Family& f) {
      return f.name == pen.name && f.mark == Mark::none;
    }));
  }
  return unmarked;
}

std::string why_empty(const Recipe& recipe, const Simulation& simulation) {
  const Particles& particles = simulation.particles();
  if (is_toned(recipe))
    return "the photo asks for next to no ink; check image.crop, image.gamma and the pens' colours";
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
  for (const auto& force : simulation.forces()) {
    for (const Disc& hole : force->holes()) {
      const auto is_inside = [&](Point p) { return distance(p, hole.center) < hole.radius; };
      if (std::ranges::all_of(particles.position, is_inside))
        return "an obstacle covers all the particles; make it smaller";
    }
  }
  if (recipe.forces.curve_force &&
      pinned(recipe).forces.curve_force.value_or(CurveForce{}).rules.empty()) {
    return "curve force has no rule; add a second family, or same_family = true";
  }
  if (std::ranges::count(particles.life, Life::alive) == 0) {
    return "the particles end before they draw; check warmup, lifetime, every and capture";
  }
  return "the particles hardly move, or leave no ink; check speeds, forces, simulation.scale, fade "
         "and every";
}

}  // namespace

World world_of(const Recipe& recipe) {
  return {recipe.simulation,     world_canvas(lay_out(recipe.page).canvas, recipe.simulation.scale),
          Stream(recipe.seed),   names_in(recipe.families),
          names_in(recipe.pens), world_photo_of(recipe)};
}

Recipe pinned(Recipe recipe) {
  pin(recipe.forces, world_of(recipe));
  return recipe;
}

Rendering finish_picture(Drawing drawing, const PathSettings& paths, const Progress& progress) {
  check_ink_length(drawing);
  if (paths.spacing > 0)
    drawing = space_evenly(std::move(drawing), paths.spacing, progress.stage("spacing"),
                           paths.close_rings);
  std::string hash = fingerprint(drawing, progress);
  return {std::move(drawing), std::move(hash)};
}

Rendering apply_plotting_passes(Rendering picture, const PathSettings& paths,
                                const PlotterSettings& plotter, Caption caption,
                                const Progress& progress, Corrections corrections) {
  const bool had_ink = has_ink(picture.drawing);
  Plottable plottable =
      prepare_for_plotting(std::move(picture.drawing), paths, lift_cost_mm(plotter),
                           std::move(caption), progress, corrections);
  picture.plotter = plotter;
  picture.drawing = std::move(plottable.drawing);
  picture.savings = plottable.savings;
  if (had_ink && !plottable.has_art) {
    picture.warnings.emplace_back(
        "the drawing is empty: paths.min_length or paths.max_coats left nothing");
  }
  return picture;
}

Rendering render(const Recipe& recipe, const Progress& progress, Corrections corrections) {
  Rendering rendering =
      apply_plotting_passes(draw_picture(recipe, progress), recipe.paths, recipe.plotter,
                            caption_of(recipe), progress, corrections);
  warn_about_pens(rendering.drawing, pens_of_unmarked_families(recipe), rendering.warnings);
  return rendering;
}

FileOptions file_options(const Recipe& recipe, double dpi) {
  return {recipe.title, {}, to_toml(recipe, Comments::none), dpi, no_progress, recipe.machines};
}

Drawing blank_drawing(const Recipe& recipe) {
  Drawing drawing{lay_out(recipe.page), {}};
  for (const Pen& pen : recipe.pens) drawing.layers.push_back({pen, {}});
  return drawing;
}

Rendering draw_picture(const Recipe& recipe, const Progress& progress) {
  Drawing drawing = blank_drawing(recipe);
  const Canvas& canvas = drawing.page.canvas;
  const Frame frame = recipe.paths.fit ? fitted_frame(start(recipe, progress), recipe.families,
                                                      canvas, recipe.paths.fit_share, progress)
                                       : Frame{{}, canvas.box.center(), recipe.simulation.scale};
  Simulation simulation = start(recipe, progress);
  Recorder recorder(simulation, recipe.families, frame, canvas, progress);
  simulation.run(&recorder, progress.stage("simulating"));
  recorder.finish(drawing.layers, progress);

  drawing.holes = recorder.holes();
  std::vector<std::string> warnings = warnings_about(simulation.particles());
  std::vector<ToneTarget> targets = draw_photo(recipe, drawing, warnings, progress);
  recorder.add_arcs(drawing.layers, progress);

  Rendering picture = finish_picture(std::move(drawing), recipe.paths, progress);
  picture.frame = frame;
  picture.warnings = std::move(warnings);
  picture.targets = std::move(targets);
  if (picture.warnings.empty() && !has_ink(picture.drawing)) {
    picture.warnings.push_back("the drawing is empty: " + why_empty(recipe, simulation));
  }
  return picture;
}

FinalState simulate(const Recipe& recipe, const Progress& progress) {
  Simulation simulation = start(recipe, progress);
  simulation.run(nullptr, progress.stage("simulating"));
  Totals totals;
  for (const auto& force : simulation.forces())
    force->sum_up(simulation.particles(), totals, progress.stage("summing up"));
  return {simulation.particles(), recipe.simulation.total_steps(), totals,
          warnings_about(simulation.particles())};
}

}  // namespace inkfield
