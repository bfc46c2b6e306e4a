#pragma once

#include "machine/settings.h"

namespace inkfield {

/// The pen's servo, in the board's units.
struct Lift {
  int pin = 0;
  int channels = 0;
  int up = 0;  // pulse widths, in 1/12 µs
  int down = 0;
  int raise_rate = 0;  // change of width in each servo frame
  int lower_rate = 0;
  int raise_ms = 0;  // until the pen has arrived; the board does not wait by itself
  int lower_ms = 0;
};

[[nodiscard]] Lift lift_of(const PlotterSettings& settings);

/// Before a plot the pen may be lower than these settings would put it, so it gets more time.
constexpr int first_raises = 2;

}  // namespace inkfield
