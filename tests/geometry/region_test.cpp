#include "geometry/region.h"
#include <gtest/gtest.h>
#include <algorithm>
#include "random/stream.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

std::vector<Disc> scattered_discs(std::size_t count, double scale) {
  std::vector<Disc> discs;
  for (std::size_t i = 0; i < count; ++i) {
    const auto [x, y] = Stream(1).pair(i);
    discs.push_back(
        {Point{x, y} * 100 * scale, (i % 50 == 0 ? 9 : 1) * Stream(2).uniform(i) * scale});
  }
  return discs;
}

/// Short and long ones, points, and some that only graze a disc.
Segment trial_segment(std::size_t i, const std::vector<Disc>& discs, double scale) {
  const auto [x, y] = Stream(3).pair(i);
  const Disc& near = discs[i % discs.size()];
  const Point from = i % 5 == 0 ? near.center + Point{0, near.radius} : Point{x, y} * 100 * scale;
  const double reach = std::array{0.0, 0.5, 3.0, 200.0}[i % 4] * scale;
  return {from, from + direction(i % 3 == 0 ? 0 : 360 * Stream(4).uniform(i)) * reach};
}

TEST(Region, AnswersBitForBitAsAWalkOverAllItsDiscs) {
  for (const double scale : {1.0, 1e-20, 1e20}) {
    const std::vector<Disc> discs = scattered_discs(700, scale);
    const Region region(discs);
    int entered = 0;
    for (std::size_t i = 0; i < 3000; ++i) {
      const Segment segment = trial_segment(i, discs, scale);
      std::vector<std::pair<double, double>> expected;
      Segment cut = segment;
      bool is_cut = false;
      for (const Disc& disc : discs) {
        if (const auto inside = stretch_inside(segment, {disc.center, disc.radius + 1e-9}))
          expected.emplace_back(inside->enter, inside->leave);
        if (const auto inside = stretch_inside(cut, disc)) {
          cut.to = mix(cut.from, cut.to, inside->enter);
          is_cut = true;
        }
      }
      std::ranges::sort(expected);
      std::vector<std::pair<double, double>> found;
      for (const auto [enter, leave] : region.stretches_inside(segment, 1e-9))
        found.emplace_back(enter, leave);
      ASSERT_EQ(found, expected);
      ASSERT_EQ(region.entry_of(segment), is_cut ? std::optional(cut.to) : std::nullopt);
      ASSERT_EQ(region.is_entered_by(segment), is_cut);
      entered += is_cut ? 1 : 0;
    }
    EXPECT_GT(entered, 1000);
    EXPECT_LT(entered, 2500);
  }
}

TEST(BoxTree, VisitsOnlyTheBoxesThatAreNear) {
  std::vector<Box> boxes(1000);
  for (std::size_t i = 0; i < boxes.size(); ++i)
    boxes[i] = bounds_of(Disc{{static_cast<double>(999 - i), 0}, 0.4});
  std::vector<std::size_t> visited;
  BoxTree(boxes).each_near({{10, -1}, {12, 1}}, [&](std::size_t i) { visited.push_back(i); });
  EXPECT_EQ(visited, (std::vector<std::size_t>{987, 988, 989}));
}

TEST(Region, ManyObstaclesPushAsEachWouldAlone) {
  const std::string family = "[[family]]\nname = 'a'\ncount = 300\n";
  std::string all = family;
  std::vector<Point> sum(300);
  for (int i = 0; i < 40; ++i) {
    const std::string one = "[[obstacle]]\nradius = 2\nreach = " + std::to_string(i % 4 * 9) +
                            "\ncenter = [" + std::to_string(5 * i - 100) + ", " +
                            std::to_string(i * 37 % 120 - 60) + "]\n";
    all += one;
    const Rates alone = first_rates(recipe_of(family + one)).rates;
    for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += alone.acceleration[k];
  }
  EXPECT_LT(std::ranges::count(sum, Point{}), 200);
  EXPECT_EQ(first_rates(recipe_of(all)).rates.acceleration, sum);
}

}  // namespace

}  // namespace inkfield
