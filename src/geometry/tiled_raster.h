#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace inkfield {

/// A grid of cells that takes memory only where it has been touched, in square tiles.
template <class Cell>
class TiledRaster {
 public:
  TiledRaster(std::size_t columns, std::size_t rows)
      : tiles_across_(columns / side + 1), tiles_(tiles_across_ * (rows / side + 1)) {}

  [[nodiscard]] Cell& at(std::size_t column, std::size_t row) {
    std::unique_ptr<Tile>& tile = tiles_[row / side * tiles_across_ + column / side];
    if (!tile) tile = std::make_unique<Tile>();
    return (*tile)[row % side * side + column % side];
  }

  /// A cell, the next in its row, and the two below them.
  [[nodiscard]] std::array<Cell*, 4> square_at(std::size_t column, std::size_t row) {
    Cell* const first = &at(column, row);
    if ((column + 1) % side != 0 && (row + 1) % side != 0)
      return {first, first + 1, first + side, first + side + 1};
    return {first, &at(column + 1, row), &at(column, row + 1), &at(column + 1, row + 1)};
  }

  /// Calls `visit(column, row, cell)` for every cell that might have been touched.
  void each(const auto& visit) {
    for (std::size_t t = 0; t < tiles_.size(); ++t) {
      if (!tiles_[t]) continue;
      const std::size_t left = t % tiles_across_ * side;
      const std::size_t top = t / tiles_across_ * side;
      for (std::size_t i = 0; i < side * side; ++i)
        visit(left + i % side, top + i / side, (*tiles_[t])[i]);
    }
  }

 private:
  static constexpr std::size_t side = 32;
  using Tile = std::array<Cell, side * side>;

  std::size_t tiles_across_;
  std::vector<std::unique_ptr<Tile>> tiles_;
};

}  // namespace inkfield
