#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <numbers>

#include "drawing/ink_mask.h"
#include "geometry/clip.h"
#include "geometry/point_buckets.h"
#include "geometry/shapes.h"
#include "geometry/thinner.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

constexpr Box square{{10, 10}, {110, 110}};

double any_number(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low * 997, high * 997)) / 997.0;
}

/// Often exactly on an edge or a corner of `square`.
Point any_point() {
  const auto coordinate = [] {
    return *rc::gen::element(10.0, 110.0, any_number(-80, 200), any_number(0, 120),
                             any_number(0, 120));
  };
  return {coordinate(), coordinate()};
}

Polyline any_line() {
  Polyline line(*rc::gen::inRange<std::size_t>(2, 9));
  for (Point& p : line) p = any_point();
  return line;
}

/// An InkArea that keeps its holes' discs, for plain checks.
struct HoledArea : InkArea {
  std::vector<Disc> discs;
};

HoledArea any_area() {
  std::vector<Disc> discs(*rc::gen::inRange<std::size_t>(0, 4));
  for (Disc& hole : discs) hole = {any_point(), any_number(1, 30)};
  return {{{square, *rc::gen::arbitrary<bool>()}, Region(discs)}, discs};
}

std::vector<Polyline> clipped(const Polyline& line, const InkArea& area) {
  std::vector<Polyline> strokes;
  draw_clipped(strokes, line, area);
  return strokes;
}

bool allows(const HoledArea& area, Point p) {
  const bool on_canvas = area.canvas.round ? distance(p, {60, 60}) <= 50 : square.contains(p);
  return on_canvas &&
         std::ranges::all_of(area.discs, [&](Disc d) { return distance(p, d.center) >= d.radius; });
}

TEST(Clip, LeavesNoInkWhereItIsForbidden) {
  EXPECT_TRUE(rc::check([] {
    const HoledArea area = any_area();
    Polyline line = any_line();
    line.push_back(any_point() * *rc::gen::element(1.0, 1e9, -1e40, 1e100));
    line.push_back(any_point());
    const auto strokes = clipped(line, area);
    for (const Polyline& stroke : strokes) {
      for (const Point p : stroke) RC_ASSERT(allows(area, p));
    }
    for (const Disc& hole : area.discs) RC_ASSERT(distance_to(hole.center, strokes) >= hole.radius);
  }));
}

TEST(Clip, LosesNoLengthInside) {
  EXPECT_TRUE(rc::check([] {
    const HoledArea area = any_area();
    const Polyline line = any_line();
    // Measured by walking the line in short paces.
    constexpr double pace = 0.01;
    double inside = 0;
    double slack = 1e-9;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const double whole = distance(line[i - 1], line[i]);
      const int paces = static_cast<int>(whole / pace) + 1;
      for (int k = 0; k < paces; ++k) {
        if (allows(area, mix(line[i - 1], line[i], (k + 0.5) / paces))) inside += whole / paces;
      }
      slack += pace * static_cast<double>(1 + area.discs.size());
    }
    RC_ASSERT(std::abs(total_length(clipped(line, area)) - inside) <= slack);
  }));
}

TEST(Clip, ALineThatLeavesAndReturnsIsTwoStrokesEndingOnTheEdge) {
  const std::vector<Polyline> expected{{{100, 20}, {110, 25}}, {{110, 35}, {100, 40}}};
  EXPECT_EQ(clipped({{100, 20}, {120, 30}, {100, 40}}, {{square, false}, {}}), expected);

  const auto on_circle = clipped({{60, 60}, {200, 70}, {60, 80}}, {{square, true}, {}});
  ASSERT_EQ(on_circle.size(), 2);
  EXPECT_NEAR(distance(on_circle[0].back(), {60, 60}), 50, 1e-12);
  EXPECT_NEAR(distance(on_circle[1].front(), {60, 60}), 50, 1e-12);
}

TEST(Clip, StaysPreciseWhenOneEndIsVeryFarAway) {
  const auto strokes = clipped({{2e30, 1e30}, {60, 60}}, {{square, false}, {}});
  ASSERT_EQ(strokes.size(), 1);
  EXPECT_LT(distance(strokes[0].front(), {110, 85}), 1e-9);
}

TEST(Thinner, KeepsEveryPointWithinTheTolerance) {
  EXPECT_TRUE(rc::check([] {
    const double pace = *rc::gen::element(0.001, 0.004, 0.05, 0.5);
    const double wobble = *rc::gen::element(0.0, 0.5, 5.0, 180.0);
    Polyline line{{0, 0}};
    double heading = 0;
    for (int i = 0; i < 200; ++i) {
      heading += wobble * any_number(-1, 1) + (i % 70 == 69 ? 180 : 0);
      line.push_back(line.back() + direction(heading) * pace);
    }
    const Polyline kept = thinned(line, 0.005);
    for (const Point p : line)
      RC_ASSERT(distance_to(p, std::vector<Polyline>{kept}) <= 0.005 + 1e-12);
  }));
}

TEST(Thinner, KeepsNearlyAsFewPointsAsACircleNeeds) {
  Polyline circle;
  for (int i = 0; i <= 36'000; ++i) circle.push_back(direction(i / 100.0) * 50);
  const double fewest = std::numbers::pi / std::acos(1 - 0.005 / 50);
  EXPECT_NEAR(static_cast<double>(thinned(circle, 0.005).size()), fewest, 0.03 * fewest);
}

TEST(Arc, ClosesAndKeepsItsTolerance) {
  const Polyline circle = arc({{3, 4}, 20}, 17, 360, 0.005);
  EXPECT_EQ(circle.front(), circle.back());
  EXPECT_NEAR(distance_to({3, 4}, std::vector<Polyline>{circle}), 20 - 0.0045, 0.0005);
}

TEST(PointBuckets, FindWhatAPlainSearchFinds) {
  EXPECT_TRUE(rc::check([] {
    PointBuckets buckets(*rc::gen::element(square, Box{{0, 5}, {120, 5}}, Box{{}, {}}), 60);
    const Point asked = any_point();
    double nearest = infinity;
    for (int i = 0; i < 30; ++i) {
      RC_ASSERT(buckets.squared_distance_to(asked) == nearest);
      const Point p = any_point();
      buckets.add(p);
      nearest = std::min(nearest, dot(p - asked, p - asked));
    }
  }));
}

TEST(InkMask, MeasuresTheAreaThatANibSweeps) {
  Pen pen;
  pen.width = 2;
  const double swept = 50 * 2 + std::numbers::pi;
  for (const bool round : {false, true}) {
    InkMask mask({square, round});
    mask.draw({pen, {{{40, 40}, {70, 80}}, {{70, 80}, {40, 40}}}});  // twice is no more than once
    EXPECT_NEAR(mask.coverage() * (round ? 2500 * std::numbers::pi : 1e4), swept, 0.003 * swept);
  }
}

}  // namespace
}  // namespace inkfield
