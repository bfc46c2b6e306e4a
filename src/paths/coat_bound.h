#pragma once

#include <deque>
#include <optional>
#include "geometry/capsule.h"
#include "paths/coats.h"

namespace inkfield {

/// A straight move of a nib that is on the paper.
struct NibMove {
  Segment segment;  // in samples
  bool lands = false;
  /// The cells that are under the nib both here and where the segment starts get no new coat. None
  /// means that every cell under the nib gets one.
  std::optional<Point> settled_since;

  [[nodiscard]] bool coats_as(const NibMove& same_segment) const {
    return lands == same_segment.lands && settled_since == same_segment.settled_since;
  }
};

/// Follows one pen along a stroke, and tells which cells each move may give a coat. A cell's count
/// is then at least that of any point in it, so a limit on the cells holds between the samples too.
///
/// The nib is widened by half a cell's diagonal, and each cell that it reaches gets a coat. A
/// gentle curve gives no point a second one. Where the line bends enough to stay over a point for a
/// whole nib's width, the cells under the nib get one more; and after each quarter turn, one more
/// again.
class BoundingNib {
 public:
  BoundingNib(const SampleGrid& grid, double width_mm);

  /// The move along a segment, in mm, that starts where the last one ended or else after `lift`.
  [[nodiscard]] NibMove move(Segment segment_mm);
  void lift();
  /// In samples.
  [[nodiscard]] double radius() const { return radius_; }

  /// Calls `visit(row, columns)` for the cells that get a coat.
  void each_coated(const NibMove& move, const auto& visit) const {
    each_row_of_capsule(move.segment, radius_, grid_, [&](std::size_t row, Range columns) {
      Range settled;
      if (move.settled_since) {
        settled = columns_in({move.segment.from, radius_}, row, grid_);
        if (move.settled_since != move.segment.from)
          settled = intersection(settled, columns_in({*move.settled_since, radius_}, row, grid_));
      }
      each_part_outside(columns, settled, [&](Range part) { visit(row, part); });
    });
  }

 private:
  struct Bend {
    double at = 0;  // samples along the stroke
    double radians = 0;
  };

  [[nodiscard]] std::optional<Point> bend_at(Point vertex, double radians);

  SampleGrid grid_;
  double radius_;                 // in samples
  double gentle_radians_;         // the most that a line may turn under the nib, and give one coat
  std::optional<Point> heading_;  // none while the pen is up
  double walked_ = 0;
  std::deque<Bend> bends_;  // those that may be under the nib with the next
  double turned_ = 0;       // their sum
  std::optional<Point> last_coated_bend_;
};

/// The coats that bounding nibs give each cell, counted up to 65,535.
[[nodiscard]] CoatRaster bound_coats(const Drawing& drawing, const SampleGrid& grid,
                                     const Progress& progress);

}  // namespace inkfield
