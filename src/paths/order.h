#pragma once

#include <vector>

#include "paths/ends.h"
#include "paths/settings.h"

namespace inkfield {

/// An order that costs no more than the strokes' own, as the ends that the pen enters them at.
[[nodiscard]] std::vector<End> reordered(const Ends& ends, Order effort, const Progress& progress);

}  // namespace inkfield
