#pragma once

#include <string>
#include <vector>

#include "core/progress.h"
#include "drawing/drawing.h"
#include "formats/format.h"
#include "paths/passes.h"
#include "recipe/recipe.h"
#include "render/photo.h"
#include "sim/simulation.h"

namespace inkfield {

[[nodiscard]] World world_of(const Recipe& recipe);

/// The recipe with the magnets and rules that its seed chose written in. It draws the same picture.
[[nodiscard]] Recipe pinned(Recipe recipe);

struct Rendering {
  Drawing drawing;
  std::string fingerprint;
  Frame frame{};
  std::vector<std::string> warnings{};
  Savings savings{};
  PlotterSettings plotter{};          // the machine that the passes were run for
  std::vector<ToneTarget> targets{};  // one for each pen that draws a photo
};

/// The recipe's page, and an empty layer for each pen.
[[nodiscard]] Drawing blank_drawing(const Recipe& recipe);

/// The picture as its fingerprint sees it: recorded, clipped and spaced.
[[nodiscard]] Rendering draw_picture(const Recipe& recipe, const Progress& progress = no_progress);

/// Spaces clipped strokes, and takes their fingerprint.
[[nodiscard]] Rendering finish_picture(Drawing drawing, const PathSettings& paths,
                                       const Progress& progress);

/// Runs the passes that only change how a picture is plotted.
[[nodiscard]] Rendering apply_plotting_passes(Rendering picture, const PathSettings& paths,
                                              const PlotterSettings& plotter, Caption caption,
                                              const Progress& progress, Corrections corrections);

/// The picture, made plottable.
[[nodiscard]] Rendering render(const Recipe& recipe, const Progress& progress = no_progress,
                               Corrections corrections = Corrections::on);

/// What a recipe's files hold besides the drawing, less the fingerprint, which only rendering
/// gives.
[[nodiscard]] FileOptions file_options(const Recipe& recipe, double dpi);

struct FinalState {
  Particles particles;
  int steps = 0;
  Totals totals;
  std::vector<std::string> warnings;
};

/// Runs the simulation and draws nothing.
[[nodiscard]] FinalState simulate(const Recipe& recipe, const Progress& progress = no_progress);

}  // namespace inkfield
