#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>
#include "drawing/drawing.h"
#include "paths/ink/coat_bound.h"
#include "paths/ink/coats.h"

namespace inkfield {

/// The parts of a page where a pen may give a coat to one of some marked cells.
class Zone {
 public:
  Zone(const Drawing& drawing, double pitch, double pace_nibs);

  /// Marks round each cell of `bound` that is over `least`. Returns whether there was any.
  bool mark_over(int least, const CoatBound& bound, const Progress& progress);
  void mark_all() { is_whole_ = true; }
  /// Whether a pace could give a marked cell a coat.
  [[nodiscard]] bool holds(Segment pace) const;

 private:
  SampleGrid grid_;
  double reach_mm_ = 0;
  bool is_whole_ = false;
  TiledRaster<std::uint8_t> marks_;
};

}  // namespace inkfield
