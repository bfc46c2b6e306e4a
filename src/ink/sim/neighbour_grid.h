#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/parallel.h"
#include "geometry/point.h"
#include "sim/cell_sort.h"

namespace inkfield {

/// Where a grid's points live.
struct GridSpace {
  /// A torus is exactly this box. Otherwise points beyond it share the outermost cells, so that a
  /// few strays far away do not coarsen the grid for the rest.
  Box box;
  bool torus = false;
};

/// Points sorted into cells, row after row, as floats for the vector kernels.
///
/// The sorted order is the order in which kernels sum. Candidates always come in that order, and a
/// candidate out of range adds zero, so a sum does not depend on how many points ask together.
class NeighbourGrid {
 public:
  /// Sorts the `points` that `members` picks, leaving out any too far away for a float.
  /// `reach` is the longest distance that will be asked about. Memory is linear in the members.
  void build(std::span<const Point> points, std::span<const std::uint32_t> members, double reach,
             const GridSpace& space);

  [[nodiscard]] std::size_t size() const { return order_.ids.size(); }
  [[nodiscard]] const CellOrder& order() const { return order_; }

  /// The sorted order cut into runs of at most `longest` points that lie close together.
  [[nodiscard]] std::vector<Range> blocks(std::size_t longest) const;
  [[nodiscard]] Box bounds_of(Range block) const;

  /// Sets `runs` to rising, disjoint runs that hold every point within `reach` of `box`.
  void candidates(const Box& box, double reach, std::vector<Range>& runs) const;

 private:
  /// The division of one coordinate into cells.
  struct Axis {
    double low = 0;
    double high = 0;
    std::size_t cells = 1;
    double cells_per_unit = 0;

    void divide(double from, double to, double cell_size, std::size_t most_cells);
    [[nodiscard]] std::size_t cell(double at) const;
    /// The cells that `from..to` touches: two runs where it passes a torus's seam.
    [[nodiscard]] std::array<Range, 2> touched(double from, double to, bool torus) const;
  };

  /// Fills `entries_`, except for their cells, and returns the box round them.
  Box collect_points(std::span<const Point> points, std::span<const std::uint32_t> members,
                     const GridSpace& space);

  RawList<CellPoint> entries_;
  Axis columns_;
  Axis rows_;
  bool torus_ = false;
  CellOrder order_;
};

}  // namespace inkfield
