#pragma once

#include <span>

#include "core/progress.h"
#include "sim/simulation.h"

namespace inkfield {

/// Runs the simulation, and returns the frame in which its ink just fills `page_canvas`.
/// Only the `share` of particles that stay nearest the middle need fit; the rest may run off it.
[[nodiscard]] Frame fitted_frame(Simulation simulation, std::span<const Family> families,
                                 const Canvas& page_canvas, double share, const Progress& progress);

}  // namespace inkfield
