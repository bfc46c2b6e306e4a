#pragma once

#include <vector>

#include "machine/settings.h"
#include "paths/pen_timing.h"

namespace inkfield {

/// The time that each layer takes, from home and back, with its lifts and its delay.
[[nodiscard]] std::vector<double> plot_seconds(const Drawing& drawing,
                                               const PlotterSettings& settings,
                                               const Progress& progress = no_progress);

/// The time that the pen takes to go down and up again.
[[nodiscard]] double lift_seconds(const PlotterSettings& settings);

/// The whole mm that a pen draws in the time of a stop, a lift, a short hop and a landing.
[[nodiscard]] double lift_cost_mm(const PlotterSettings& settings);

/// How fast the machine moves a pen.
[[nodiscard]] PenTiming timing_of(const Pen& pen, const PlotterSettings& settings);

}  // namespace inkfield
