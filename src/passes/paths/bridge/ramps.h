// A bridge that follows curves runs along one stroke. A ramp is how the pen gets from an end onto
// that stroke: back along its own, and across where the two touch.

#pragma once

#include <array>
#include <vector>

#include "geometry/ruler.h"
#include "paths/ends.h"
#include "paths/ink/pen_cover.h"
#include "paths/pen_timing.h"

namespace inkfield {

/// One pen's strokes, as a bridge sees them.
struct PenInk {
  PenInk(const Layer& of_layer, const PenTiming& pen_timing, const Progress& progress);

  /// The bare paper that the nib would ink on a segment. It is infinite if that would show, or if
  /// the segment meets a barrier.
  [[nodiscard]] double bare_mm2(Segment segment);

  /// The distance along an end's stroke of the place `back_mm` from that end.
  [[nodiscard]] double along(End end, double back_mm) const {
    return is_tail(end) ? rulers[end / 2].length() - back_mm : back_mm;
  }
  /// That place, heading toward the end.
  [[nodiscard]] Ruler::Place place(End end, double back_mm);

  const Layer* layer;
  PenTiming timing;
  PenCover cover;
  std::vector<Ruler> rulers;
};

struct Ramp {
  End end = no_end;
  std::uint32_t stroke = 0;  // that it leads onto, which may be the end's own
  double along_mm = 0;       // where it does
  double back_mm = 0;
  std::array<float, 2> cost_mm{};  // about; to go on backwards along that stroke, and forwards
};

/// A few ramps for each end, sorted by their strokes and along them.
[[nodiscard]] std::vector<Ramp> find_ramps(PenInk& ink, Point page, const Progress& progress);

}  // namespace inkfield
