#include "geometry/tiled_raster.h"

#include <gtest/gtest.h>

#include <map>

#include "random/stream.h"

namespace inkfield {
namespace {

TEST(TiledRaster, SumsSquaresAcrossTheEdgesOfItsTiles) {
  using Sums = std::map<std::pair<std::size_t, std::size_t>, unsigned>;
  for (int seed = 0; seed < 50; ++seed) {
    TiledRaster<unsigned> raster(100, 70);
    Sums plain;
    for (std::size_t i = 0; i < 6; ++i) {
      // Few, so that most tiles are missing, and each on a tile's first or last line.
      const auto [x, y] = Stream(seed).pair(i);
      const std::size_t column =
          std::array{0U, 31U, 32U, 63U, 95U, 96U}.at(static_cast<std::size_t>(6 * x));
      const std::size_t row = std::array{0U, 31U, 32U, 63U}.at(static_cast<std::size_t>(4 * y));
      const auto load = static_cast<unsigned>(i + 1);
      raster.at(column, row) += load;
      for (std::size_t k = 0; k < 4; ++k) plain[{column + k % 2, row + k / 2}] += load;
    }
    std::erase_if(plain, [](const auto& entry) { return entry.second <= 2; });
    Sums ours;
    raster.each_square_sum_over(
        2, [&](std::size_t column, std::size_t row, unsigned sum) { ours[{column, row}] += sum; });
    EXPECT_EQ(ours, plain) << seed;
  }
}

}  // namespace
}  // namespace inkfield
