#pragma once

#include <span>

#include "core/progress.h"
#include "sim/simulation.h"

namespace inkfield {

/// Runs the simulation, and returns the transform under which its ink just fills `page_canvas`.
/// Only the `share` of particles that stay nearest the middle need fit; the rest may run off it.
[[nodiscard]] PageTransform fitted_transform(Simulation simulation,
                                             std::span<const Family> families,
                                             const Canvas& page_canvas, double share,
                                             const Progress& progress);

}  // namespace inkfield
