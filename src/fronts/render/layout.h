// Whole pages, laid out in a grid on a larger sheet.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "drawing/drawing.h"

namespace inkfield {

struct GridShape {
  int columns = 1;
  int rows = 1;
};

/// Cells of one size, in the middle of the sheet's canvas. Lengths are in mm.
struct CellGrid {
  GridShape shape;
  Point corner;  // the first cell's top left
  Point cell;
  double gap = 0;

  [[nodiscard]] std::size_t cells() const {
    return static_cast<std::size_t>(shape.columns) * static_cast<std::size_t>(shape.rows);
  }
  /// Where a page of `size` lies, in the middle of a cell. The cells count row by row.
  [[nodiscard]] Box place(std::size_t index, Point size) const;
};

/// Has as many cells as fit, unless `shape` is set. Throws, with the sizes, if it does not fit.
[[nodiscard]] CellGrid plan_grid(const Page& sheet, Point cell, double gap,
                                 std::optional<GridShape> shape);

/// A page on the sheet.
struct Card {
  Box page;
  Box ink;  // empty if there is none
};

struct LaidSheet {
  Drawing drawing;
  std::vector<Card> cards{};
  std::vector<std::string> warnings{};
};

/// Puts a drawing into the next cell. Its pens merge with equal ones that the sheet has, and the
/// others go where they keep the drawing's order.
void lay_on(LaidSheet& sheet, const CellGrid& grid, Drawing drawing, const std::string& name);

/// Adds ticks that show where to cut, with the finest pen. They lie outside the cards where there
/// is room, and otherwise on the cut itself.
void add_crop_marks(LaidSheet& sheet);

}  // namespace inkfield
