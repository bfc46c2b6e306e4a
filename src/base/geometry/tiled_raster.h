#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <vector>
#include "core/parallel.h"

namespace inkfield {

/// A grid of cells that takes memory only where it has been touched, in square tiles.
/// Threads may use it together, as long as they touch different tiles.
template <class Cell>
class TiledRaster {
 public:
  static constexpr std::size_t side = 32;  // a tile's rows lie one after the other in memory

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

  /// Calls `visit(cell)` for a stretch of one row.
  void each_in_row(std::size_t row, Range columns, const auto& visit) {
    for (std::size_t column = columns.begin; column < columns.end;) {
      Cell* cell = &at(column, row);
      for (const std::size_t end = std::min(columns.end, (column / side + 1) * side); column < end;
           ++column)
        visit(*cell++);
    }
  }

  /// A cell's value, without touching it.
  [[nodiscard]] Cell value_at(std::size_t column, std::size_t row) const {
    const Tile* const tile = tiles_[row / side * tiles_across_ + column / side].get();
    return tile != nullptr ? (*tile)[row % side * side + column % side] : Cell{};
  }

  /// Takes in a raster of the same size, by `add(cell, other)` where both have been touched.
  void merge(TiledRaster other, const auto& add) {
    for (std::size_t t = 0; t < tiles_.size(); ++t) {
      if (!tiles_[t]) tiles_[t] = std::move(other.tiles_[t]);
      if (!other.tiles_[t]) continue;
      for (std::size_t i = 0; i < side * side; ++i) add((*tiles_[t])[i], (*other.tiles_[t])[i]);
    }
  }

  [[nodiscard]] Cell largest() const {
    Cell most{};
    for (const std::unique_ptr<Tile>& tile : tiles_) {
      if (tile) most = std::max(most, largest_in(*tile));
    }
    return most;
  }

  [[nodiscard]] std::size_t count_over(Cell least) const {
    std::size_t count = 0;
    for (const std::unique_ptr<Tile>& tile : tiles_) {
      if (tile)
        count += static_cast<std::size_t>(
            std::ranges::count_if(*tile, [&](Cell cell) { return cell > least; }));
    }
    return count;
  }

  /// Calls `visit(column, row, value)` for each cell whose value is over `least`.
  void each_over(Cell least, const auto& visit) const {
    for (std::size_t t = 0; t < tiles_.size(); ++t) {
      if (!tiles_[t]) continue;
      const Tile& tile = *tiles_[t];
      const Cell most = largest_in(tile);
      for (std::size_t i = 0; most > least && i < tile.size(); ++i) {
        if (tile[i] > least)
          visit(t % tiles_across_ * side + i % side, t / tiles_across_ * side + i / side, tile[i]);
      }
    }
  }

  /// Calls `visit(column, row, sum)` wherever a cell, the one before it in its row and the two
  /// above them add up to more than `least`.
  void each_square_sum_over(Cell least, const auto& visit) const {
    for (std::size_t t = 0; t < tiles_.size(); ++t) {
      const std::size_t across = t % tiles_across_;
      const Tile* const own = tiles_[t].get();
      const Tile* const left = across > 0 ? tiles_[t - 1].get() : nullptr;
      const Tile* const above = t >= tiles_across_ ? tiles_[t - tiles_across_].get() : nullptr;
      const Tile* const corner =
          across > 0 && t >= tiles_across_ ? tiles_[t - tiles_across_ - 1].get() : nullptr;
      if (own == nullptr && left == nullptr && above == nullptr && corner == nullptr) continue;
      Row upper = pair_sums(corner, above, side - 1);
      for (std::size_t row = 0; row < side; ++row) {
        const Row lower = pair_sums(left, own, row);
        Cell most{};
        for (std::size_t i = 0; i < side; ++i) most = std::max(most, upper[i] + lower[i]);
        for (std::size_t i = 0; most > least && i < side; ++i) {
          if (upper[i] + lower[i] > least)
            visit(across * side + i, t / tiles_across_ * side + row, upper[i] + lower[i]);
        }
        upper = lower;
      }
    }
  }

 private:
  struct alignas(64) Tile : std::array<Cell, side * side> {};
  using Row = std::array<Cell, side>;

  static Cell largest_in(const Tile& tile) {
    Cell most{};
    for (const Cell cell : tile) most = std::max(most, cell);
    return most;
  }

  /// Each cell of a row of `own`, plus the one before it. A missing tile holds zeros.
  static Row pair_sums(const Tile* before, const Tile* own, std::size_t row) {
    Row sums{};
    if (before != nullptr) sums[0] = (*before)[row * side + side - 1];
    if (own == nullptr) return sums;
    const Cell* const cells = &(*own)[row * side];
    sums[0] += cells[0];
    for (std::size_t i = 1; i < side; ++i) sums[i] = cells[i - 1] + cells[i];
    return sums;
  }

  std::size_t tiles_across_;
  std::vector<std::unique_ptr<Tile>> tiles_;
};

}  // namespace inkfield
