#pragma once

#include "cli/options.h"
#include "plotter/ebb/carriage.h"

namespace inkfield {

/// The board of `--port`, or the only one. From here on, Ctrl-C only asks for a stop.
[[nodiscard]] Board connect(const Options& options);

/// For when nobody is asked to slide the carriage home first.
void note_assumed_home(const Options& options, const Carriage& carriage);

}  // namespace inkfield
