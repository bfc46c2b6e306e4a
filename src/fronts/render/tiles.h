// One large drawing on several sheets.

#pragma once

#include <string>
#include <vector>

#include "drawing/drawing.h"

namespace inkfield {

/// Each sheet's canvas shows one window on the drawing. Tiles count row by row.
struct TileGrid {
  Page sheet;
  double overlap = 0;  // mm
  std::size_t columns = 1;
  std::size_t rows = 1;
  Point corner{};  // of the first window

  [[nodiscard]] std::size_t count() const { return columns * rows; }
  [[nodiscard]] Point step() const { return sheet.canvas.box.size() - Point{overlap, overlap}; }
  [[nodiscard]] Box window(std::size_t tile) const;
  /// "row 2, column 3"
  [[nodiscard]] std::string name_of(std::size_t tile) const;
};

/// As few as hold all the ink, which lies in their middle. Throws InputError past the limit.
[[nodiscard]] TileGrid plan_tiles(const Drawing& drawing, const Page& sheet, double overlap);

[[nodiscard]] std::vector<Drawing> cut_into_tiles(const Drawing& drawing, const TileGrid& grid,
                                                  const Progress& progress);

/// The least margin that holds a label and marks.
constexpr double least_tile_margin = 5;

/// Adds a tile's label to its margin, and if asked a cross at each end of the middle of each
/// overlap.
void label_tile(Drawing& sheet, const TileGrid& grid, std::size_t tile, const std::string& title,
                bool has_marks);

/// An A4 page that shows where each tile lies.
[[nodiscard]] Drawing map_of_tiles(const Drawing& drawing, const TileGrid& grid,
                                   const std::string& title);

}  // namespace inkfield
