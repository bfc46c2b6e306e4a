#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "geometry/point.h"
#include "geometry/tiled_raster.h"

namespace inkfield {

/// Finds things on a page by the cell that they are in. The caller keeps them in a list, and gives
/// each a `std::uint32_t next` for this class to use.
class CellChains {
 public:
  CellChains(Point page, double cell_size)
      : cell_size_(cell_size), heads_(cell(page.x) + 2, cell(page.y) + 2) {}

  /// Adds `things[index]` to the cell that holds `place`. Call it only once for each thing.
  void put(auto& things, std::size_t index, Point place) {
    std::uint32_t& head = heads_.at(cell(place.x), cell(place.y));
    things[index].next = std::exchange(head, static_cast<std::uint32_t>(index + 1));
  }

  /// Whether `test(index)` holds for a thing in the cell of `place` or the eight round it.
  [[nodiscard]] bool any_near(const auto& things, Point place, const auto& test) const {
    const std::size_t column = cell(place.x);
    const std::size_t row = cell(place.y);
    for (const std::size_t y : {row, row + 1, row - 1}) {
      for (const std::size_t x : {column, column + 1, column - 1}) {
        for (std::size_t i = heads_.value_at(x, y); i != 0; i = things[i - 1].next) {
          if (test(i - 1)) return true;
        }
      }
    }
    return false;
  }

 private:
  [[nodiscard]] std::size_t cell(double mm) const {
    return static_cast<std::size_t>(std::max(mm, 0.0) / cell_size_) + 1;
  }

  double cell_size_;
  TiledRaster<std::uint32_t> heads_;  // counted from 1, so that 0 ends a chain
};

}  // namespace inkfield
