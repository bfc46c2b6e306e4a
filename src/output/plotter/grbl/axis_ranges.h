// How far a GRBL board lets each axis go, in its machine coordinates.

#pragma once

#include <optional>

#include "plotter/grbl/board.h"

namespace inkfield {

struct AxisRange {
  double homed_at = 0;
  double way = 1;  // the sign with which it leads away from its switch
  double span_mm = 0;
  bool is_enforced = false;          // by soft limits
  std::optional<bool> has_switch{};  // stock GRBL does not tell

  [[nodiscard]] double low() const { return way > 0 ? homed_at : homed_at - span_mm; }
  [[nodiscard]] double high() const { return low() + span_mm; }
};

struct AxisRanges {
  AxisRange x;
  AxisRange y;
  AxisRange z;
  bool has_switches = false;  // for X and Y
};

/// The board's settings must have been read.
[[nodiscard]] AxisRanges read_axis_ranges(GrblBoard& board);

}  // namespace inkfield
