#pragma once

#include <string>
#include <vector>

#include "core/progress.h"
#include "drawing/drawing.h"
#include "formats/format.h"
#include "paths/passes.h"
#include "recipe/recipe.h"
#include "render/scene.h"

namespace inkfield {

/// The recipe with the shapes, magnets and rules that its seed chose written in. It draws the same
/// picture.
[[nodiscard]] Recipe pinned(Recipe recipe);

struct Rendering {
  Drawing drawing;
  std::string fingerprint;
  std::vector<Frame> frames{};  // one for each scene
  std::vector<std::string> warnings{};
  Savings savings{};
  PlotterSettings plotter{};          // the machine that the passes were run for
  std::vector<ToneTarget> targets{};  // one for each pen of each photo
};

/// The picture as its fingerprint sees it: its shapes and scenes, each hiding those behind.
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

/// Runs the simulations and draws nothing.
[[nodiscard]] FinalState simulate(const Recipe& recipe, const Progress& progress = no_progress);

}  // namespace inkfield
