#include "render/render.h"

#include <fmt/format.h>

#include <utility>

#include "core/text.h"
#include "paths/bridge/pen_cover.h"
#include "plotter/estimate.h"
#include "recipe/check.h"
#include "recipe/scenes.h"
#include "recipe/stored.h"
#include "render/pen_warnings.h"
#include "render/shape_ink.h"

namespace inkfield {
namespace {

/// Each family gets a pen of its name by default, even one that is meant to leave no mark.
std::vector<bool> pens_of_unmarked_families(const Recipe& recipe) {
  std::vector<bool> unmarked(recipe.pens.size());
  const std::vector<std::string> pens = names_in(recipe.pens);
  for (std::size_t i = 0; i < scene_count(recipe); ++i) {
    for (const Family& family : scene_at(recipe, i).families) {
      if (family.mark == Mark::none && is_among(family.name, pens))
        unmarked[index_of(family.name, pens)] = true;
    }
  }
  return unmarked;
}

void add_bridges(Rendering& picture, const PathSettings& paths, const Progress& progress) {
  std::vector<PenTiming> timings;
  std::vector<std::size_t> strokes;
  for (const Layer& layer : picture.drawing.layers) {
    timings.push_back(timing_of(layer.pen, picture.plotter));
    strokes.push_back(layer.strokes.size());
  }
  picture.drawing = bridge_strokes(std::move(picture.drawing), timings, paths, progress);
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    const Layer& layer = picture.drawing.layers[i];
    if (!can_bridge(layer))
      picture.warnings.push_back(fmt::format(
          "the pen \"{}\" gets no bridges, as it is under about 1/4,000 of its drawing's size",
          layer.pen.name));
    if (layer.pen.opacity < 1 && layer.strokes.size() < strokes[i])
      picture.warnings.push_back(fmt::format(
          "the pen \"{}\" is translucent, so its ink builds up where paths.bridge draws over it "
          "again, which a preview does not show",
          layer.pen.name));
  }
}

}  // namespace

Recipe pinned(Recipe recipe) {
  recipe.shapes = pinned(std::move(recipe.shapes), recipe.seed);
  const PlacedShapes shapes = shapes_of(recipe);
  for (std::size_t i = 0; i < scene_count(recipe); ++i)
    pin(scene_at(recipe, i).forces, world_of(scene_alone(recipe, i, shapes), shapes));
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
  if (paths.bridge) add_bridges(picture, paths, progress.stage("bridging"));
  if (had_ink && !plottable.has_art) {
    picture.warnings.emplace_back(
        "the drawing is empty: paths.min_length or paths.max_coats left nothing");
  }
  return picture;
}

Rendering render(const Recipe& recipe, const Progress& progress, Corrections corrections) {
  Rendering rendering = draw_picture(recipe, progress);
  if (recipe.paths.min_length > 0 && !recipe.shapes.empty()) {
    Drawing lettering = lettering_of(recipe, progress);
    for (std::size_t i = 0; i < lettering.layers.size(); ++i)
      rendering.drawing.layers[i].lettering = std::move(lettering.layers[i].strokes);
  }
  rendering = apply_plotting_passes(std::move(rendering), recipe.paths, recipe.machines.plotter,
                                    caption_of(recipe), progress, corrections);
  warn_about_pens(rendering.drawing, pens_of_unmarked_families(recipe), rendering.warnings);
  return rendering;
}

FileOptions file_options(const Recipe& recipe, double dpi) {
  return {recipe.title, {}, stored_text(recipe), dpi, no_progress, recipe.machines};
}

FinalState simulate(const Recipe& recipe, const Progress& progress) {
  const PlacedShapes shapes = shapes_of(recipe, progress);
  FinalState state = simulate_scene(recipe, shapes, progress);
  for (std::size_t i = 1; i < scene_count(recipe); ++i) {
    FinalState& own =
        state.scenes.emplace_back(simulate_scene(scene_alone(recipe, i, shapes), shapes, progress));
    own.name = scene_name(recipe, i);
    for (const std::string& warning : own.warnings)
      state.warnings.push_back(fmt::format("in the scene \"{}\", {}", own.name, warning));
  }
  return state;
}

}  // namespace inkfield
