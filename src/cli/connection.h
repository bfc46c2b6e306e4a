#pragma once

#include "cli/options.h"
#include "plotter/carriage.h"

namespace inkfield {

/// The board of `--port`, or the only one. From here on, Ctrl-C only asks for a stop.
[[nodiscard]] Board connect(const Options& options);

/// For when nobody is asked to see to the carriage: says that one with its motors off is taken to
/// be at home, and throws if it is known not to be.
void take_bearings_unasked(const Options& options, const Carriage& carriage);

}  // namespace inkfield
