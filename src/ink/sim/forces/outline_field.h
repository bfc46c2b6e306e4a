#pragma once

#include <optional>

#include "image/grid.h"
#include "sim/world.h"

namespace inkfield {

/// The distance from the outline of some shapes, smoothed so that trails along it bend calmly.
class OutlineField {
 public:
  struct Sample {
    double distance = 0;  // world units; negative inside
    Point outward;        // its gradient: a unit vector, or shorter between two outlines
  };

  /// The field reaches `reach` world units from the outline, and some way off the canvas.
  OutlineField(const ShapeNames& shapes, double reach, const World& world);

  /// Unset where the field does not reach.
  [[nodiscard]] std::optional<Sample> at(Point in_world) const;

  /// The distance from anywhere. Past the field it is a guess, which grows with the way to there.
  [[nodiscard]] double distance_from(Point in_world) const;

 private:
  PageTransform transform_;
  Grid distances_;  // mm, on the page
};

}  // namespace inkfield
