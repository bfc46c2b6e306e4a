#pragma once

// Each pass takes a drawing and gives one back. None carries ink off the canvas or over a barrier,
// and each counts its effort in work and not in time, so it always gives the same result.

#include <span>

#include "core/progress.h"
#include "drawing/caption.h"
#include "drawing/drawing.h"
#include "paths/pen_timing.h"
#include "paths/settings.h"

namespace inkfield {

/// Keeps the longest stretches that have no other within `spacing` alongside them, of any pen.
[[nodiscard]] Drawing space_evenly(Drawing drawing, double spacing,
                                   const Progress& progress = no_progress,
                                   bool close_rings = false);

/// Draws through gaps of up to `gap` between a pen's strokes.
[[nodiscard]] Drawing join_strokes(Drawing drawing, double gap, bool may_reverse,
                                   const Progress& progress = no_progress);

/// Drops points, so that old and new strokes stay within `tolerance` of each other.
[[nodiscard]] Drawing simplify_strokes(Drawing drawing, double tolerance,
                                       const Progress& progress = no_progress);

/// Leaves out what the same pen has covered. A lift takes as long as drawing `lift_cost_mm`.
[[nodiscard]] Drawing skip_inked(Drawing drawing, double lift_cost_mm,
                                 const Progress& progress = no_progress);

/// Thins the ink until no point has over `max_coats`. It keeps the order of what is left.
[[nodiscard]] Drawing limit_coats(Drawing drawing, int max_coats,
                                  const Progress& progress = no_progress);

/// What that takes away.
[[nodiscard]] Drawing ink_over_limit(const Drawing& drawing, int max_coats,
                                     const Progress& progress = no_progress);

/// Whether a drawing surely has no more than `max_coats` wherever `part` of it has ink. It is much
/// quicker than `limit_coats`, if that part is small.
[[nodiscard]] bool keeps_limit_under(const Drawing& part, const Drawing& drawing, int max_coats,
                                     const Progress& progress = no_progress);

/// A stroke stays if it lies on its layer's `lettering`, to within `tolerance_mm`.
[[nodiscard]] Drawing drop_short_strokes(Drawing drawing, double min_length, bool keep_dots = true,
                                         double tolerance_mm = 0);

/// Shortens the pen's travel. It may turn strokes round, and move the seam where a closed one
/// starts and ends.
[[nodiscard]] Drawing order_strokes(Drawing drawing, const PathSettings& settings,
                                    const Progress& progress = no_progress);

/// Draws from one stroke to the next over the same pen's ink, wherever that is quicker than a lift,
/// and orders them to suit. There is a timing for each layer. It holds the ink limit.
[[nodiscard]] Drawing bridge_strokes(Drawing drawing, std::span<const PenTiming> timings,
                                     const PathSettings& settings,
                                     const Progress& progress = no_progress);

}  // namespace inkfield
