// How much `skip_inked` and `bridge` would save of a plot that goes without them.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/plot.h"

namespace inkfield {

struct QuickerPlot {
  std::vector<std::string> keys;  // of [paths], to be set to true
  double seconds_now = 0;
  double seconds = 0;
  bool has_translucent_pen = false;
};

/// Unset unless they would save over a tenth. It runs those passes, and takes as long as they do.
[[nodiscard]] std::optional<QuickerPlot> quicker_plot(const PlannedPlot& planned,
                                                      const Progress& progress);

/// A sentence that says how much is saved, starting with `how` to ask for it.
[[nodiscard]] std::string describe_saving(const QuickerPlot& quicker, const std::string& how);

}  // namespace inkfield
