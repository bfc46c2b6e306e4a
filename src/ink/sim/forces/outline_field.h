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

  [[nodiscard]] const Grid& distances_mm() const { return distances_; }
  /// A place in units of that grid's cells.
  [[nodiscard]] Point cell_of(Point in_world) const {
    const Point offset = transform_.to_page(in_world) - distances_.box.low;
    return {offset.x * distances_.cells_per_unit.x, offset.y * distances_.cells_per_unit.y};
  }
  [[nodiscard]] bool has_cells_round(Point cell) const {
    return cell.x >= 1 && cell.x + 1 < static_cast<int>(distances_.columns) && cell.y >= 1 &&
           cell.y + 1 < static_cast<int>(distances_.rows);
  }

 private:
  PageTransform transform_;
  Grid distances_;  // mm, on the page
};

}  // namespace inkfield
