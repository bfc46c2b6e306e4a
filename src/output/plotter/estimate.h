#pragma once

#include <vector>

#include "machine/profile.h"
#include "paths/prepare.h"

namespace inkfield {

/// The time that each layer takes, from home and back, with its lifts and its delay.
[[nodiscard]] std::vector<double> plot_seconds(const Drawing& drawing,
                                               const MachineProfile& machine,
                                               const Progress& progress = no_progress);

/// How fast the machine moves a pen.
[[nodiscard]] PenTiming timing_of(const Pen& pen, const MachineProfile& machine);

/// The whole mm that a pen draws in the time of a stop, a lift, a short hop and a landing.
[[nodiscard]] double lift_cost_mm(const MachineProfile& machine);

[[nodiscard]] PassTiming pass_timing(const Drawing& drawing, const MachineProfile& machine);

}  // namespace inkfield
