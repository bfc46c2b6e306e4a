// Recipe -> Trails -> Picture -> Plottable. Each stage is a pure function, so a front that gives a
// Cache has only that redone which an edit has touched.

#pragma once

#include "formats/format.h"
#include "machine/profile.h"
#include "paths/prepare.h"
#include "render/picture.h"

namespace inkfield {

/// A picture, made plottable for a machine. Its drawing and its key are now those of the strokes.
struct Rendering : Picture {
  Savings savings{};
  MachineProfile machine{};
};

/// The last stage.
[[nodiscard]] Rendering render(Picture picture, const PathSettings& passes,
                               const MachineProfile& machine, const Caption& caption = {},
                               const Progress& progress = no_progress, const Cache& cache = {});

/// All the stages, or those that the cache does not have.
[[nodiscard]] Rendering render(const Recipe& recipe, const Progress& progress = no_progress,
                               const Cache& cache = {});

/// What a recipe's files hold besides the drawing, less the fingerprint, which only rendering
/// gives.
[[nodiscard]] FileOptions file_options(const Recipe& recipe, double dpi);
/// The same for a drawing with no recipe of its own.
[[nodiscard]] FileOptions file_options(const Workshop& workshop, const std::string& title);

}  // namespace inkfield
