#pragma once

#include <functional>
#include <vector>

#include "depth/surfaces.h"

namespace inkfield {

/// The parts of a seen line that lie in `frame` and are not hidden. It is tried every 0.15 mm, and
/// its ends are placed to 0.002 mm. `is_hidden` is also told how steeply the line comes nearer.
[[nodiscard]] std::vector<Polyline> visible_parts(
    const SpaceLine& seen, const Box& frame,
    const std::function<bool(Point3, double slope)>& is_hidden);

/// Lets lines in space hide what passes behind them.
class LineHalos {
 public:
  explicit LineHalos(const Box& frame);

  /// A seen line hides what is within `reach_mm` of it on the page, and clearly further away.
  void add(const SpaceLine& seen, double reach_mm, const Progress& progress);
  [[nodiscard]] bool hide(Point3 seen, double slope) const;

 private:
  Grid nearness_;
  double reach_mm_ = 0;  // the widest
};

}  // namespace inkfield
