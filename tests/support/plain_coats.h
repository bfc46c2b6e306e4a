#pragma once

#include "drawing/drawing.h"

namespace inkfield {

struct PlainCoats {
  int peak = 0;
  Point worst_place;
  double inked_mm2 = 0;
  double peak_mm2 = 0;  // that has as many coats as the peak
};

/// Counts coats straight from their definition, on a raster of 0.05 mm whose first point is
/// `offset`. The nib is its width less 0.01 mm. It shares no code with src/paths.
[[nodiscard]] PlainCoats count_coats_plainly(const Drawing& drawing, Point offset = {0.025, 0.025});

}  // namespace inkfield
