#include "paths/passes.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <numbers>

#include "compose/read_svg.h"
#include "drawing/ink_mask.h"
#include "geometry/shapes.h"
#include "paths/prepare.h"
#include "random/stream.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using Strokes = std::vector<Polyline>;

Strokes first_pen(const Drawing& drawing) { return drawing.layers[0].strokes; }

double travel(const Strokes& strokes) {
  double sum = 0;
  for (std::size_t i = 1; i < strokes.size(); ++i)
    sum += distance(strokes[i - 1].back(), strokes[i].front());
  return sum;
}

/// Every segment, regardless of order, and of direction too unless `directed`.
std::vector<std::array<double, 4>> segments_in(const Strokes& strokes, bool directed) {
  std::vector<std::array<double, 4>> all;
  for (const Polyline& s : strokes) {
    for (std::size_t i = 1; i < s.size(); ++i) {
      const std::array forward{s[i - 1].x, s[i - 1].y, s[i].x, s[i].y};
      all.push_back(directed ? forward
                             : std::min(forward, {s[i].x, s[i].y, s[i - 1].x, s[i - 1].y}));
    }
  }
  std::ranges::sort(all);
  return all;
}

/// Lines, loops and dots on a coarse grid, so that many ends coincide.
Strokes any_strokes() {
  const auto place = [] {
    return Point{10.0 + *rc::gen::inRange(0, 9) * 10, 10.0 + *rc::gen::inRange(0, 9) * 10};
  };
  Strokes strokes(*rc::gen::inRange<std::size_t>(0, 40));
  for (Polyline& stroke : strokes) {
    const Point p = place();
    stroke =
        *rc::gen::element(Polyline{p, place() + Point{0, 5}}, Polyline{p, p + Point{3, 1}, place()},
                          dot_at(p), arc({p, 4}, 0, 360, 0.1));
  }
  return strokes;
}

TEST(Order, KeepsEverySegmentAndNeverLengthensTheWay) {
  EXPECT_TRUE(rc::check([] {
    const Strokes given = any_strokes();
    const bool reverse = *rc::gen::arbitrary<bool>();
    const Strokes ordered = first_pen(
        order_strokes(drawing_with(given),
                      {.order = *rc::gen::element(Order::fast, Order::best), .reverse = reverse}));
    RC_ASSERT(ordered.size() == given.size());
    RC_ASSERT(segments_in(ordered, !reverse) == segments_in(given, !reverse));
    RC_ASSERT(travel(ordered) <= travel(given) + 1e-9);
  }));
}

TEST(Order, ZigzagsThroughShuffledHatching) {
  Strokes lines;
  for (int i = 0; i < 90; ++i) lines.push_back({{5, 5.0 + i * 37 % 90}, {95, 5.0 + i * 37 % 90}});
  EXPECT_NEAR(travel(first_pen(order_strokes(drawing_with(lines), {}))), 89, 1e-9);
}

TEST(Order, StartsLoopsWhereTheyAreNearest) {
  Strokes rings;
  for (int i = 1; i <= 10; ++i) rings.push_back(arc({{50, 50}, 4.0 * i}, 137.0 * i, 360, 0.001));
  EXPECT_LT(travel(first_pen(order_strokes(drawing_with(rings), {}))), 1.15 * 9 * 4);
}

TEST(Order, ToursScatteredDotsNearlyAsWellAsIsPossible) {
  Strokes dots;
  for (std::size_t i = 0; i < 3000; ++i) {
    const auto [x, y] = Stream(1).pair(i);
    dots.push_back(dot_at({1 + 98 * x, 1 + 98 * y}));
  }
  const double shortest = 0.7124 * 98 * std::sqrt(3000);  // Beardwood, Halton and Hammersley's law
  EXPECT_LT(travel(first_pen(order_strokes(drawing_with(dots), {}))), 1.08 * shortest);
}

TEST(Join, DrawsThroughSmallGapsOnly) {
  const Strokes given{
      {{20, 10}, {30, 10}}, {{10, 10}, {19.96, 10}}, {{40, 10}, {30, 10}}, {{40.06, 10}, {50, 10}}};
  EXPECT_EQ(first_pen(join_strokes(drawing_with(given), 0.05, true)),
            (Strokes{{{10, 10}, {19.96, 10}, {20, 10}, {30, 10}, {40, 10}}, given[3]}));
  EXPECT_EQ(first_pen(join_strokes(drawing_with(given), 0.05, false)).size(), 3);
}

TEST(Join, MakesALineOfVeryShortSegments) {
  Strokes steps;
  for (int i = 0; i < 1000; ++i) steps.push_back({{10 + i * 0.02, 10}, {10 + i * 0.02 + 0.02, 10}});
  EXPECT_EQ(first_pen(join_strokes(drawing_with(steps), 0.05, true)).size(), 1);
}

TEST(Join, LeavesAPileOfDotsAsDots) {
  const Strokes pile(20, dot_at({20, 20}));
  EXPECT_EQ(first_pen(join_strokes(drawing_with(pile), 0.05, true)), pile);
}

TEST(Join, PairsUpAThousandRaysFromOnePoint) {
  Strokes rays;
  for (int i = 0; i < 1000; ++i)
    rays.push_back({{50, 50}, Point{50, 50} + direction(i * 0.36) * 40});
  const Strokes joined = first_pen(join_strokes(drawing_with(rays), 0.05, true));
  EXPECT_EQ(joined.size(), 500);
  EXPECT_EQ(segments_in(joined, false), segments_in(rays, false));
}

TEST(Passes, JoinAndSimplifyStayWithinTheirToleranceBothWays) {
  const std::string config = "[magnets]\n[[family]]\nname = 'a'\ncount = 25\nfade = 0.99";
  const Strokes given = strokes_of(config);
  const Strokes plotted =
      first_pen(render(recipe_of(config, {"paths={simplify=0.05, max_coats=0}"})).drawing);
  EXPECT_LT(plotted.size(), given.size() / 10);
  for (const auto& [from, to] : {std::pair{&given, &plotted}, {&plotted, &given}}) {
    for (const Polyline& stroke : *from) {
      for (std::size_t i = 1; i < stroke.size(); ++i) {
        ASSERT_LE(distance_to(stroke[i], *to), 0.05);
        ASSERT_LE(distance_to(mix(stroke[i - 1], stroke[i], 0.5), *to), 0.055);
      }
    }
  }
}

TEST(Passes, NeverCarryInkIntoAnObstacleOrOffTheCanvas) {
  const Rendering rendering = render(recipe_of(R"(
    page.shape = "circle"
    paths = { spacing = 0.3, join = 8, simplify = 2, skip_inked = true, max_coats = 2, min_length = 1 }
    magnets.place = [{ at = [0, 0], power = 1 }]
    obstacle = [{ radius = 20, reach = 0 }, { center = [40, 0], radius = 3, reach = 0 }])"));
  const Strokes strokes = first_pen(rendering.drawing);
  EXPECT_GT(total_length(strokes), 1000);
  EXPECT_GE(distance_to({148.5, 105}, strokes), 20);
  EXPECT_GE(distance_to({188.5, 105}, strokes), 3);
  for (const Polyline& stroke : strokes) {
    for (const Point p : stroke) ASSERT_LE(distance(p, {148.5, 105}), 90);
  }
}

TEST(Passes, DotsSurviveThemAll) {
  const Strokes dots{dot_at({20, 20}), dot_at({20.08, 20}), dot_at({50, 50})};
  Strokes given = dots;
  given.insert(given.end(), {{{10, 50}, {90, 50}}, {{10, 70}, {12, 70}}});
  const PathSettings all{.join = 1, .simplify = 1, .skip_inked = true, .min_length = 5};
  const Strokes kept = first_pen(prepare(space_evenly(drawing_with(given), 1), all, {20}).drawing);
  given.pop_back();
  EXPECT_EQ(segments_in(kept, false), segments_in(given, false));
}

TEST(Spacing, KeepsTheLongerOfTwoNeighboursAndLetsLinesCross) {
  const Strokes given{{{40, 50.5}, {99, 50.5}},
                      {{5, 50}, {70, 50}},
                      {{30, 5}, {30, 95}},
                      {{50, 49.5}, {75, 49.5}},
                      {{5, 48.9}, {9, 48.9}}};
  const Strokes kept = first_pen(space_evenly(drawing_with(given), 1));
  ASSERT_EQ(kept.size(), 4);
  EXPECT_NEAR(kept[0].front().x, 70.5, 0.51);
  EXPECT_EQ(Strokes(kept.begin() + 1, kept.end()), (Strokes{given[1], given[2], given[4]}));
}

TEST(Spacing, LeavesHatchingAtThatSpacingAlone) {
  Strokes lines;
  for (int i = 0; i < 100; ++i) lines.push_back({{10, 10 + i * 0.7}, {90, 10 + i * 0.7}});
  EXPECT_EQ(first_pen(space_evenly(drawing_with(lines), 0.7)), lines);
}

TEST(Spacing, EndsALineThatLapsItself) {
  const Strokes kept =
      first_pen(space_evenly(drawing_with({arc({{50, 50}, 20}, 0, 3600, 0.005)}), 1));
  EXPECT_NEAR(total_length(kept), 40 * std::numbers::pi, 1);
}

TEST(Spacing, ClosesRingsOnlyWhenAskedAndLeavesDashesApart) {
  Strokes given{{{5, 5}, {40, 5}}, {{41, 5}, {90, 5}}};
  for (int i = 1; i <= 10; ++i) given.push_back(arc({{50, 50}, 3.7 * i}, 37.0 * i, 900, 0.005));
  EXPECT_EQ(std::ranges::count_if(first_pen(space_evenly(drawing_with(given), 1.9)), is_loop), 0);
  const Strokes closed = first_pen(space_evenly(drawing_with(given), 1.9, no_progress, true));
  ASSERT_EQ(closed.size(), 12);
  EXPECT_NEAR(length(closed[0]) + length(closed[1]), 84, 1e-9);
  for (std::size_t i = 1; i <= 10; ++i) {
    EXPECT_TRUE(is_loop(closed[i + 1])) << i;
    EXPECT_NEAR(length(closed[i + 1]), 2 * std::numbers::pi * 3.7 * static_cast<double>(i), 0.05);
  }
}

TEST(Spacing, ClosesNoRingThroughAHole) {
  const Polyline ring = arc({{50, 50}, 20}, 0, 900, 0.005);
  Drawing drawing = drawing_with({ring});
  drawing.layers[0].barriers.add(std::make_shared<Region>(std::vector<Disc>{{{70, 49.9}, 0.05}}));
  EXPECT_FALSE(is_loop(first_pen(space_evenly(drawing, 1.9, no_progress, true))[0]));
}

TEST(SkipInked, LiftsOnlyWhereThatSavesTime) {
  const auto left_of = [](const Polyline& stroke) {
    return total_length(
               first_pen(skip_inked(drawing_with({{{0, 50}, {100, 50}, {100, 0}}, stroke}), 20))) -
           150;
  };
  EXPECT_NEAR(left_of({{10, 50}, {90, 50}}), 0, 0.5);
  EXPECT_NEAR(left_of({{10, 60}, {10, 50}, {15, 50}}), 10, 0.5);
  EXPECT_NEAR(left_of({{10, 60}, {10, 50}, {25, 50}, {25, 60}}), 35, 0.5);
  EXPECT_NEAR(left_of({{10, 60}, {10, 50}, {45, 50}, {45, 60}}), 20, 1);
  EXPECT_NEAR(left_of({{10, 50.15}, {90, 50.15}}), 80, 0.5);

  Drawing two_pens = drawing_with({{{0, 50}, {100, 50}}});
  two_pens.layers.push_back(two_pens.layers[0]);
  EXPECT_EQ(ink_length(skip_inked(two_pens, 20)), 200);
}

// The pen-up travel that vpype 1.16 leaves on the benchmark drawings of seed 1.
TEST(Benchmarks, NeedAQuarterLessTravelThanVpypeLeaves) {
  const Sandbox box;
  box.ok(R"(python3 "$ROOT/tests/bench/make-drawings" .)");
  const auto drawing = [&](const std::string& name) {
    return read_svg(box.read(name + ".svg"), name).drawing;
  };
  for (const auto& [name, vpype_mm] :
       {std::pair{"trails", 5472}, {"dashes", 21'359}, {"curls", 6948}, {"segments", 2434}}) {
    const Drawing plotted =
        prepare(drawing(name), {.simplify = 0.05, .max_coats = 0}, {20}).drawing;
    EXPECT_LT(travel(first_pen(plotted)), 0.76 * vpype_mm) << name;
  }
  const Drawing dense = simplify_strokes(drawing("dense"), 0.001);
  const Drawing skipped = skip_inked(dense, 20);
  EXPECT_LT(ink_length(skipped), 0.55 * ink_length(dense));
  InkMask before(dense.page.canvas);
  InkMask after(dense.page.canvas);
  before.draw(dense.layers[0]);
  after.draw(skipped.layers[0]);
  EXPECT_GT(after.coverage(), 0.995 * before.coverage());
}

}  // namespace
}  // namespace inkfield
