#include "sim/cell_sort.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace inkfield {
namespace {

/// In the `spread` cells from `first` on. The ids have gaps, as those of the living do.
std::vector<CellPoint> points_in_cells(std::uint32_t count, std::uint32_t first,
                                       std::uint32_t spread) {
  std::mt19937 random(count);
  std::vector<CellPoint> points(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    points[i] = {static_cast<float>(i), -static_cast<float>(i), 3 * i,
                 first + static_cast<std::uint32_t>(random() % spread)};
  }
  return points;
}

void expect_stable_order(std::vector<CellPoint> points, std::size_t cells, const CellOrder& order) {
  std::ranges::stable_sort(points, {}, &CellPoint::cell);
  std::vector<std::size_t> id_in_slot(points.size(), 1);
  each_slot(order, [&](std::size_t id, std::size_t slot) { id_in_slot.at(slot) = id; });
  ASSERT_EQ(order.ids.size(), points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const CellPoint& p = points[i];
    ASSERT_EQ(std::tuple(order.x[i], order.y[i], order.ids[i], id_in_slot.at(order.slots[i])),
              std::tuple(p.x, p.y, p.id, p.id))
        << i;
  }
  for (std::size_t cell = 0; cell <= cells; ++cell) {
    ASSERT_EQ(order.cell_starts.at(cell),
              std::ranges::lower_bound(points, cell, {}, &CellPoint::cell) - points.begin())
        << cell;
  }
}

TEST(CellSort, MatchesAStableSortWhateverItHeldBefore) {
  CellOrder order;
  for (const std::uint32_t count : {0U, 12'001U, 1U, 200'003U, 700U, 50'000U, 0U}) {
    for (const std::uint32_t cells : {1U, 7001U, 3U}) {
      SCOPED_TRACE(testing::Message() << count << " points in " << cells);
      const auto points = points_in_cells(count, 0, cells);
      sort_by_cell(points, cells, order);
      expect_stable_order(points, cells, order);
    }
  }
}

TEST(CellSort, KeepsLittleRoomBehindACrowdThatCrossesEveryBand) {
  constexpr std::uint32_t count = 100'000;
  constexpr std::uint32_t cells = 1600;
  CellOrder order;
  for (std::uint32_t first = 0; first < cells; first += 100)
    sort_by_cell(points_in_cells(count, first, 100), cells, order);
  std::size_t room = 0;
  for (const auto& parcels : order.shares) {
    for (const CellOrder::Parcel& parcel : parcels) room += parcel.points.capacity();
  }
  EXPECT_LT(room, 6 * count);
}

}  // namespace
}  // namespace inkfield
