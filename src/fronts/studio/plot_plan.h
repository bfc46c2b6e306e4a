// What the Plot tab shows before the machine moves.

#pragma once

#include <string>

#include "app/plot.h"
#include "studio/json.h"

namespace inkfield {

[[nodiscard]] PageJson spans_json(const Spans& spans);

/// What a plot would draw, pen by pen, as `PlotPlan` in page/types.d.ts less its `ports`.
[[nodiscard]] PageJson dry_run_of(PlotRequest request, const Progress& progress);

/// The keys of [paths] that would make the plot much quicker, if any, and a sentence on that.
[[nodiscard]] PageJson quicker_plot_of(const SourceRequest& source, const Progress& progress);

/// A packet of the strokes in the source's journal, whose header says what is `left` of them.
[[nodiscard]] std::string unfinished_sheet_of(const SourceRequest& source,
                                              const Progress& progress);

}  // namespace inkfield
