#pragma once

#include <vector>

#include "geometry/clip.h"

namespace inkfield {

/// Finds places on a stroke by their distance from its start. The stroke must outlive it.
class Ruler {
 public:
  struct Place {
    Point position;
    Point heading;  // a unit vector
  };

  explicit Ruler(const Polyline& stroke);

  [[nodiscard]] double length() const { return distances_.back(); }

  /// The place at a distance. This is quickest when each distance is near the one before.
  [[nodiscard]] Place at(double distance);

  /// The part between two distances. No rounding takes a cut end off `canvas`.
  [[nodiscard]] Polyline slice(double from, double to, const Canvas& canvas);

 private:
  const Polyline* stroke_;
  std::vector<double> distances_;
  std::size_t segment_ = 0;
};

}  // namespace inkfield
