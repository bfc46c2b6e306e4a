// "How many coats here?", for the passes that must hold the ink limit.

#pragma once

#include <deque>
#include <optional>
#include "geometry/capsule.h"
#include "paths/ink/coats.h"
#include "paths/ink/stamp_kernel.h"

namespace inkfield {

/// A straight move of a nib that is on the paper. Its stamp is the cells that get a coat.
struct NibMove : Stamp {
  bool lands = false;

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

/// An upper bound on the coats in each cell of a page. Ink that is taken off must be given in the
/// very moves that laid it.
class CoatBound {
 public:
  explicit CoatBound(const SampleGrid& grid) : grid_(grid), coats_(grid.columns, grid.rows) {}
  /// With all of a drawing laid, counted up to 65,535.
  CoatBound(const Drawing& drawing, const SampleGrid& grid, const Progress& progress);

  [[nodiscard]] const SampleGrid& grid() const { return grid_; }
  [[nodiscard]] const CoatRaster& coats() const { return coats_; }

  /// `change` is 1 to lay a move's coats, or -1 to take them off. Returns the most that it leaves
  /// on a cell.
  int lay(const NibMove& move, int change = 1) { return add_under(move, change, grid_, coats_); }

  /// The most coats that are now on any cell that a move would give one more.
  [[nodiscard]] int coats_under(const NibMove& move) { return most_under(move, grid_, coats_); }

  [[nodiscard]] int coats_at(Point mm) const {
    const auto [column, row] = grid_.nearest(grid_.in_samples(mm));
    return coats_.value_at(column, row);
  }

 private:
  SampleGrid grid_;
  CoatRaster coats_;
};

}  // namespace inkfield
