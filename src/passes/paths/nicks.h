#pragma once

#include <vector>
#include "drawing/drawing.h"
#include "geometry/ruler.h"

namespace inkfield {

/// A part of a line that spacing has kept.
struct KeptPart {
  Ruler* line = nullptr;
  std::size_t pen = 0;
  double from = 0;  // mm along the line
  double to = 0;
  Polyline points;
};

/// Spacing ends a line one or two paces before it runs into the end of another that lies on its
/// way, which for a ring is its own start. This draws such lines on until they meet.
void close_nicks(std::vector<KeptPart>& parts, const Drawing& drawing, double pace,
                 const Progress& progress);

}  // namespace inkfield
