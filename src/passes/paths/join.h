#pragma once

#include <functional>
#include <vector>

#include "geometry/mask.h"
#include "paths/ends.h"

namespace inkfield {

/// One pen's strokes, drawn on through gaps of up to `gap` wherever `allows` lets two ends meet.
[[nodiscard]] std::vector<Polyline> joined_strokes(
    std::vector<Polyline> strokes, const Barriers& barriers, double gap, bool may_reverse,
    const std::function<bool(const Polyline&, End, const Polyline&, End)>& allows,
    const Progress& progress);

}  // namespace inkfield
