// The passes that change how a picture is plotted, in their order.

#pragma once

#include <string>
#include <vector>

#include "drawing/caption.h"
#include "drawing/drawing.h"
#include "paths/pen_timing.h"
#include "paths/settings.h"

namespace inkfield {

/// The mm of ink that passes left out.
struct Savings {
  double skip_inked = 0;
  double max_coats = 0;
  double min_length = 0;
};

/// What the passes know of the machine.
struct PassTiming {
  double lift_cost_mm = 0;        // the line that could be drawn in the time of a lift
  std::vector<PenTiming> pens{};  // one for each layer
};

/// Joined, limited, ordered and bridged strokes.
struct Plottable {
  Drawing drawing;
  Savings savings{};
  std::vector<std::string> warnings{};
};

[[nodiscard]] inline std::size_t bytes_of(const Plottable& plottable) {
  return bytes_of(plottable.drawing);
}

/// Adds the caption, and runs the passes that are on.
[[nodiscard]] Plottable prepare(Drawing picture, const PathSettings& settings,
                                const PassTiming& timing, const Caption& caption = {},
                                const Progress& progress = no_progress);

/// Whether the timing has any say in what `prepare` gives.
[[nodiscard]] inline bool goes_by_timing(const PathSettings& settings) {
  return settings.skip_inked || settings.bridge;
}

}  // namespace inkfield
