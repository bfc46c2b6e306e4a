#include "paths/passes.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <map>
#include <numbers>

#include "drawing/ink_mask.h"
#include "formats/format.h"
#include "formats/svg_reader/read_svg.h"
#include "geometry/shapes.h"
#include "paths/coats.h"
#include "random/stream.h"
#include "support/picture.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using Strokes = std::vector<Polyline>;

Drawing sheet_with(Strokes strokes) {
  return {{{100, 100}, {{{}, {100, 100}}, false}, {0xffffff}},
          {{{"ink", {}, 0.3, 1, {}}, std::move(strokes)}}};
}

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
        order_strokes(sheet_with(given), *rc::gen::element(Order::fast, Order::best), reverse));
    RC_ASSERT(ordered.size() == given.size());
    RC_ASSERT(segments_in(ordered, !reverse) == segments_in(given, !reverse));
    RC_ASSERT(travel(ordered) <= travel(given) + 1e-9);
  }));
}

TEST(Order, ZigzagsThroughShuffledHatching) {
  Strokes lines;
  for (int i = 0; i < 90; ++i) lines.push_back({{5, 5.0 + i * 37 % 90}, {95, 5.0 + i * 37 % 90}});
  EXPECT_NEAR(travel(first_pen(order_strokes(sheet_with(lines), Order::fast, true))), 89, 1e-9);
}

TEST(Order, StartsLoopsWhereTheyAreNearest) {
  Strokes rings;
  for (int i = 1; i <= 10; ++i) rings.push_back(arc({{50, 50}, 4.0 * i}, 137.0 * i, 360, 0.001));
  EXPECT_LT(travel(first_pen(order_strokes(sheet_with(rings), Order::fast, true))), 1.15 * 9 * 4);
}

TEST(Order, ToursScatteredDotsNearlyAsWellAsIsPossible) {
  Strokes dots;
  for (std::size_t i = 0; i < 3000; ++i) {
    const auto [x, y] = Stream(1).pair(i);
    dots.push_back(dot_at({1 + 98 * x, 1 + 98 * y}));
  }
  const double shortest = 0.7124 * 98 * std::sqrt(3000);  // Beardwood, Halton and Hammersley's law
  EXPECT_LT(travel(first_pen(order_strokes(sheet_with(dots), Order::fast, true))), 1.08 * shortest);
}

TEST(Join, DrawsThroughSmallGapsOnly) {
  const Strokes given{
      {{20, 10}, {30, 10}}, {{10, 10}, {19.96, 10}}, {{40, 10}, {30, 10}}, {{40.06, 10}, {50, 10}}};
  EXPECT_EQ(first_pen(join_strokes(sheet_with(given), 0.05, true)),
            (Strokes{{{10, 10}, {19.96, 10}, {20, 10}, {30, 10}, {40, 10}}, given[3]}));
  EXPECT_EQ(first_pen(join_strokes(sheet_with(given), 0.05, false)).size(), 3);
}

TEST(Join, MakesALineOfVeryShortSegments) {
  Strokes steps;
  for (int i = 0; i < 1000; ++i) steps.push_back({{10 + i * 0.02, 10}, {10 + i * 0.02 + 0.02, 10}});
  EXPECT_EQ(first_pen(join_strokes(sheet_with(steps), 0.05, true)).size(), 1);
}

TEST(Join, PairsUpAThousandRaysFromOnePoint) {
  Strokes rays;
  for (int i = 0; i < 1000; ++i)
    rays.push_back({{50, 50}, Point{50, 50} + direction(i * 0.36) * 40});
  const Strokes joined = first_pen(join_strokes(sheet_with(rays), 0.05, true));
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
  const Strokes kept = first_pen(
      prepare_for_plotting(space_evenly(sheet_with(given), 1), all, 20, {}, no_progress).drawing);
  given.pop_back();
  EXPECT_EQ(segments_in(kept, false), segments_in(given, false));
}

TEST(Spacing, KeepsTheLongerOfTwoNeighboursAndLetsLinesCross) {
  const Strokes given{{{40, 50.5}, {99, 50.5}},
                      {{5, 50}, {70, 50}},
                      {{30, 5}, {30, 95}},
                      {{50, 49.5}, {75, 49.5}},
                      {{5, 48.9}, {9, 48.9}}};
  const Strokes kept = first_pen(space_evenly(sheet_with(given), 1));
  ASSERT_EQ(kept.size(), 4);
  EXPECT_NEAR(kept[0].front().x, 70.5, 0.51);
  EXPECT_EQ(Strokes(kept.begin() + 1, kept.end()), (Strokes{given[1], given[2], given[4]}));
}

TEST(Spacing, LeavesHatchingAtThatSpacingAlone) {
  Strokes lines;
  for (int i = 0; i < 100; ++i) lines.push_back({{10, 10 + i * 0.7}, {90, 10 + i * 0.7}});
  EXPECT_EQ(first_pen(space_evenly(sheet_with(lines), 0.7)), lines);
}

TEST(Spacing, EndsALineThatLapsItself) {
  const Strokes kept =
      first_pen(space_evenly(sheet_with({arc({{50, 50}, 20}, 0, 3600, 0.005)}), 1));
  EXPECT_NEAR(total_length(kept), 40 * std::numbers::pi, 1);
}

TEST(SkipInked, LiftsOnlyWhereThatSavesTime) {
  const auto left_of = [](const Polyline& stroke) {
    return total_length(
               first_pen(skip_inked(sheet_with({{{0, 50}, {100, 50}, {100, 0}}, stroke}), 20))) -
           150;
  };
  EXPECT_NEAR(left_of({{10, 50}, {90, 50}}), 0, 0.5);
  EXPECT_NEAR(left_of({{10, 60}, {10, 50}, {15, 50}}), 10, 0.5);
  EXPECT_NEAR(left_of({{10, 60}, {10, 50}, {25, 50}, {25, 60}}), 35, 0.5);
  EXPECT_NEAR(left_of({{10, 60}, {10, 50}, {45, 50}, {45, 60}}), 20, 1);
  EXPECT_NEAR(left_of({{10, 50.15}, {90, 50.15}}), 80, 0.5);

  Drawing two_pens = sheet_with({{{0, 50}, {100, 50}}});
  two_pens.layers.push_back(two_pens.layers[0]);
  EXPECT_EQ(ink_length(skip_inked(two_pens, 20)), 200);
}

/// The depth of ink in the worst square, by walking each stroke in short paces.
double plain_peak_depth(const Drawing& drawing) {
  std::map<std::pair<int, int>, double> squares;
  for (const Layer& layer : drawing.layers) {
    for (const auto& [x0, y0, x1, y1] : segments_in(layer.strokes, true)) {
      const double mm = distance({x0, y0}, {x1, y1});
      const int paces = static_cast<int>(mm / 0.05) + 1;
      for (int i = 0; i < paces; ++i) {
        const Point p = mix({x0, y0}, {x1, y1}, (i + 0.5) / paces);
        squares[{static_cast<int>(p.x), static_cast<int>(p.y)}] += mm / paces * layer.pen.width;
      }
    }
  }
  return std::ranges::max_element(squares, {}, [](const auto& square) { return square.second; })
      ->second;
}

TEST(MaxCoats, TamesASpiralAndLeavesItsLooks) {
  const Sandbox box;
  const auto plotted = [&](const std::string& coats) {
    const Recipe recipe = recipe_of(
        "magnets.angle = 60\npaths.simplify = 0.001\n[[family]]\nname = 'a'\ncount = 1200",
        {"paths.max_coats=" + coats});
    box.write(coats + ".svg", format_of("a.svg").encode(render(recipe).drawing, {}));
    return std::pair{read_svg(box.read(coats + ".svg"), "a.svg").drawing,
                     Picture(box.ok("rsvg-convert -d 254 -p 254 " + coats + ".svg"))};
  };
  const auto [unlimited, before] = plotted("0");
  const auto [limited, after] = plotted("12");
  EXPECT_GT(plain_peak_depth(unlimited), 1000);
  EXPECT_LE(plain_peak_depth(limited), 12);
  EXPECT_LE(peak_coats(limited), 12);
  double inked = 0;
  double changed = 0;
  for (std::size_t i = 0; i < before.rgb.size(); i += 3) {
    inked += before.rgb[i] < 128 ? 1 : 0;
    changed += (before.rgb[i] < 128) != (after.rgb[i] < 128) ? 1 : 0;
  }
  RecordProperty("changed", std::to_string(changed / inked));
  EXPECT_LT(changed / inked, 0.005);
}

TEST(MaxCoats, DrawsNoMoreLapsThanItsLimit) {
  const Polyline lap = arc({{50, 50}, 20}, 0, 360, 0.005);
  for (const Strokes& laps : {Strokes(100, lap), Strokes{arc({{50, 50}, 20}, 0, 36000, 0.02)}}) {
    EXPECT_NEAR(peak_coats(sheet_with(laps)), 100, 1);
    for (const int limit : {1, 2, 5, 12}) {
      const double drawn = ink_length(limit_coats(sheet_with(laps), limit)) / length(lap);
      EXPECT_LE(drawn, limit + 0.001);
      EXPECT_GE(drawn, std::max(limit - 1, 1) - 0.05);
    }
  }
}

TEST(MaxCoats, LeavesADrawingWithinTheLimitAlone) {
  const Strokes twelve(12, {{10, 10}, {90, 60}});
  EXPECT_EQ(first_pen(limit_coats(sheet_with(twelve), 12)), twelve);
}

TEST(MaxCoats, LeavesALaterPenItsPassOnARetracedLine) {
  Drawing drawing = sheet_with(Strokes(30, {{10, 10}, {90, 10}}));
  drawing.layers.push_back({drawing.layers[0].pen, {{{10, 10}, {90, 10}}}});
  const Drawing limited = limit_coats(drawing, 12);
  EXPECT_EQ(limited.layers[1].strokes, drawing.layers[1].strokes);
  EXPECT_LE(peak_coats(limited), 12);
}

TEST(MaxCoats, HoldsForBroadNibsAndAfterAFilesRounding) {
  Strokes lines;
  for (int i = 0; i < 600; ++i) lines.push_back({{10, 10 + i % 50 * 0.2}, {30, 10 + i % 50 * 0.2}});
  for (const double width : {0.1, 5.0}) {
    Drawing drawing = sheet_with(lines);
    drawing.layers[0].pen.width = width;
    EXPECT_LE(
        peak_coats(read_svg(format_of("a.svg").encode(limit_coats(drawing, 12), {}), "a").drawing),
        12.01);
  }
}

TEST(MaxCoats, CountsAllPensAndLeavesEachItsShare) {
  Strokes hatching;
  for (int i = 0; i < 300; ++i) hatching.push_back({{10, 40 + i / 30.0}, {30, 40 + i / 30.0}});
  Drawing drawing = sheet_with(hatching);  // nine coats
  drawing.layers.resize(3, drawing.layers[0]);
  const Drawing limited = limit_coats(drawing, 12);
  EXPECT_LE(plain_peak_depth(limited), 12);
  for (const Layer& layer : limited.layers) EXPECT_GT(total_length(layer.strokes) * 0.3 / 200, 2);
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
        prepare_for_plotting(drawing(name), {.simplify = 0.05, .max_coats = 0}, 20, {}, no_progress)
            .drawing;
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
