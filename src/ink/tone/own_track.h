#pragma once

#include <array>
#include <cstdint>
#include <vector>
#include "geometry/point.h"

namespace inkfield {

/// Notices a line that comes back to where it has been. The laps of an orbit would feel the same
/// nudges, and so never part.
class OwnTrack {
 public:
  void start_line() { ++line_; }

  /// Notes the line's sample number `index`, and returns whether a far earlier one was there.
  [[nodiscard]] bool meets_itself(Point p, int index) {
    constexpr double cell_nibs = 2.3;
    constexpr int lately = 8;
    const auto column = static_cast<std::uint32_t>(static_cast<int>(p.x / cell_nibs));
    const auto row = static_cast<std::uint32_t>(static_cast<int>(p.y / cell_nibs));
    Visit& visit = visits_[row % side * side + column % side];
    if (visit.line == line_ && visit.column == column && visit.row == row)
      return std::abs(index - visit.index) > lately;
    visit = {line_, column, row, index};
    return false;
  }

 private:
  struct Visit {
    std::uint64_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t row = 0;
    int index = 0;
  };

  // The table wraps round. A visit that is written over only puts a meeting off by a cell.
  static constexpr std::uint32_t side = 128;
  std::vector<Visit> visits_ = std::vector<Visit>(std::size_t{side} * side);
  std::uint64_t line_ = 1;
};

}  // namespace inkfield
