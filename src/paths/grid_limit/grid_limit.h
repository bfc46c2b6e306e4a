#pragma once

#include "drawing/drawing.h"

namespace inkfield {

/// The ink limit under Corrections::off, which makes the strokes of a version 1 journal again. It
/// bounds only estimates of the coats, and must never change by a bit.
[[nodiscard]] Drawing limit_coats_by_grid(Drawing drawing, int max_coats, const Progress& progress);

}  // namespace inkfield
