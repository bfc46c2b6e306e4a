#pragma once

#include <optional>
#include <vector>
#include "geometry/box_tree.h"
#include "geometry/point.h"

namespace inkfield {

/// A stretch of a segment, in shares of its length.
struct Stretch {
  double enter = 0;
  double leave = 0;
};

/// The stretch of `segment` that is inside `disc`. Unset if the segment misses the disc or only
/// touches it.
[[nodiscard]] std::optional<Stretch> stretch_inside(Segment segment, Disc disc);

/// An area made of discs, which may overlap. A query costs time only for the parts that are near.
class Region {
 public:
  Region() = default;
  explicit Region(std::vector<Disc> discs);

  [[nodiscard]] bool empty() const { return discs_.empty(); }

  /// Whether `p` is inside the region. The edge does not count as inside, in any of these methods.
  [[nodiscard]] bool contains(Point p) const { return is_entered_by({p, p}); }
  [[nodiscard]] bool is_entered_by(Segment segment) const;

  /// Where `segment` first enters the region, if it does.
  [[nodiscard]] std::optional<Point> entry_of(Segment segment) const;

  /// The stretches of `segment` in the region grown by `clearance`, sorted by their starts. They
  /// may overlap.
  [[nodiscard]] std::vector<Stretch> stretches_inside(Segment segment, double clearance) const;

 private:
  void each_near(Segment segment, double clearance, const auto& visit) const;

  std::vector<Disc> discs_;
  BoxTree index_;
};

}  // namespace inkfield
