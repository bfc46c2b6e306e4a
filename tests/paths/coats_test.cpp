// The ink limit, judged by a count that shares no code with it.

#include "paths/ink/coats.h"
#include <gmock/gmock.h>
#include "compose/read_svg.h"
#include "geometry/shapes.h"
#include "paths/ink/stamp_kernel.h"
#include "paths/passes.h"
#include "paths/prepare.h"
#include "random/stream.h"
#include "recipe/built_in.h"
#include "support/plain_coats.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using Lines = std::vector<Polyline>;

Drawing as_filed(const Drawing& drawing) {
  return read_svg(format_of("a.svg").encode(drawing, {}), "a.svg").drawing;
}

Drawing with_width(Drawing drawing, double width) {
  drawing.layers[0].pen.width = width;
  return drawing;
}

/// Checks the limit as the paper would feel it, on a file of the drawing. Returns the share of the
/// inked area that is left.
double expect_limited(const Drawing& limited, const Drawing& whole, int limit) {
  const PlainCoats found = count_coats_plainly(as_filed(limited));
  EXPECT_LE(found.peak, limit) << found.worst_place;
  return found.inked_mm2 / count_coats_plainly(as_filed(whole)).inked_mm2;
}

/// Lines that wander about a small patch, some with sharp turns.
Lines scribbles(std::int64_t seed, std::size_t count) {
  Lines lines(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Stream random = Stream(seed) / std::to_string(i);
    const auto [x, y] = random.pair(0);
    double heading = 360 * random.uniform(1);
    lines[i].push_back({45 + 10 * x, 45 + 10 * y});
    for (std::size_t k = 2; k < 30; ++k) {
      heading += (random.uniform(k) - 0.3) * static_cast<double>(i % 5) * 60;
      lines[i].push_back(lines[i].back() + direction(heading) * (i % 3 == 0 ? 0.07 : 0.6));
    }
  }
  return lines;
}

TEST(Coats, AreArrivalsAndFurtherWidthsOfLine) {
  EXPECT_EQ(peak_coats(drawing_with({})), 0);
  EXPECT_EQ(peak_coats(drawing_with(Lines(12, {{10, 10}, {90, 60}}))), 12);
  EXPECT_EQ(peak_coats(drawing_with(Lines(7, dot_at({5, 5})))), 7);
  EXPECT_EQ(peak_coats(drawing_with({{{10, 10}, {20, 10}}, {{10, 10.3}, {20, 10.3}}})), 1);
  EXPECT_EQ(peak_coats(drawing_with({{{10, 10}, {20, 10}}, {{10, 10.2}, {20, 10.2}}})), 2);
  // Round the rim of a broad nib, each small lap is an arrival.
  EXPECT_GE(peak_coats(with_width(drawing_with({arc({{50, 50}, 0.1}, 0, 50 * 360, 0.001)}), 2)),
            50);
  Polyline rubbing;
  for (int i = 0; i < 2; ++i) rubbing.insert(rubbing.end(), {{50, 50}, {50.25, 50}});
  EXPECT_EQ(peak_coats(drawing_with({rubbing})), 3);  // 0.75 mm of line, all over the middle
}

TEST(Coats, OfCurvesThatCoincideAreOneForEachCurve) {
  for (const double radius : {2.0, 7.0, 30.0}) {
    const Lines laps(4, arc({{50, 50}, radius}, 10, 300, 0.02));
    EXPECT_EQ(peak_coats(drawing_with(laps)), 4) << radius;
  }
}

TEST(Coats, AreThoseOfAPlainCountOnTheSamePoints) {
  for (const double width : {0.3, 0.9}) {
    for (std::int64_t seed = 1; seed <= 6; ++seed) {
      const Drawing drawing =
          with_width(drawing_with(scribbles(seed, static_cast<std::size_t>(seed * seed))), width);
      EXPECT_EQ(peak_coats(drawing),
                count_coats_plainly(drawing, Point{0.4142, 0.4142} * 0.05).peak)
          << width << " " << seed;
    }
  }
}

void expect_stamped(const Stamp& stamp, Segment move, const CoatRaster& raster) {
  for (std::size_t cell = 0; cell < std::size_t{150} * 150; ++cell) {
    const std::size_t row = cell / 150;
    const Point p{static_cast<double>(cell % 150), static_cast<double>(row)};
    const double past_settled =
        stamp.settled_since ? distance(p, *stamp.settled_since) - stamp.radius : 1;
    const double depth = std::min(stamp.radius - distance_to(p, move), past_settled);
    if (std::abs(depth) < 1e-3) continue;
    ASSERT_EQ(raster.value_at(cell % 150, row), depth > 0 ? 3 : 0) << p;
  }
}

TEST(Stamps, TakeTheCellsWithinANibOfTheMoveOnEveryTarget) {
  const SampleGrid grid = grid_over({150, 150}, 1);
  const Stream random(3);
  on_every_target([&] {
    for (std::size_t i = 0; i < 60; ++i) {
      const auto place = [&](std::size_t k) { return 150 * random.uniform(5 * i + k); };
      const Point from{place(0), place(1)};
      const Segment move{from, {i % 3 == 0 ? from.x : place(2), i % 4 == 0 ? from.y : place(3)}};
      const Stamp stamp{move, 1 + place(4) / 10, i % 2 == 0 ? std::optional(from) : std::nullopt};
      CoatRaster raster(grid.columns, grid.rows);
      add_under(stamp, 3, grid, raster);
      expect_stamped(stamp, move, raster);
      EXPECT_EQ(most_under(stamp, grid, raster), raster.largest());

      // A count of passes stays full, and so runs out before the last of them is taken off.
      PassRaster passes(grid.columns, grid.rows);
      for (int pass = 0; pass < 256; ++pass) add_under(stamp, 1, grid, passes);
      EXPECT_EQ(passes.count_over(254), raster.count_over(0));
      EXPECT_EQ(zeros_under(stamp, grid, passes), 0);
      for (int pass = 0; pass < 256; ++pass) add_under(stamp, -1, grid, passes);
      EXPECT_EQ(zeros_under(stamp, grid, passes), raster.count_over(0));
    }
  });
}

TEST(MaxCoats, WritesTheSameBytesOnAnyNumberOfThreads) {
  const Sandbox box;
  box.write("a.toml",
            "page.size = 'a6'\nsimulation.steps = 200\npaths.bridge = true\n[magnets]\n"
            "[[family]]\nname = 'a'\ncount = 1200\n[[family]]\nname = 'b'\ncount = 800");
  const auto outputs_on = [&](const std::string& threads) {
    const std::string report =
        box.ok("inkfield render a.toml --json -o a.svg -o a.png --threads " + threads);
    return std::tuple(report, box.read("a.svg"), box.read("a.png"));
  };
  const auto alone = outputs_on("1");
  EXPECT_EQ(std::get<0>(alone).find(R"("max_coats_removed_mm":0.0)"), std::string::npos);
  EXPECT_TRUE(alone == outputs_on("2"));
}

TEST(MaxCoats, HoldsForAnyNibAndLimit) {
  for (const double width : {0.1, 0.3, 2.0, 12.0}) {
    for (const int limit : {2, 3, 5, 12}) {
      SCOPED_TRACE(testing::Message() << width << " mm, " << limit);
      const Drawing whole = with_width(drawing_with(scribbles(limit, width > 2 ? 20 : 300)), width);
      const double share_left = expect_limited(limit_coats(whole, limit), whole, limit);
      // Under a tight limit, or the broadest nib, such scribbles cannot all be reached.
      EXPECT_GT(share_left, limit == 12 && width <= 2 ? 0.995 : limit >= 5 ? 0.94 : 0.4);
    }
  }
}

TEST(MaxCoats, DrawsNoMoreLapsThanItsLimit) {
  const Polyline lap = arc({{50, 50}, 20}, 0, 359, 0.005);
  for (const Lines& laps : {Lines(100, lap), Lines{arc({{50, 50}, 20}, 0, 36000, 0.005)}}) {
    for (const int limit : {1, 2, 5, 12}) {
      const double drawn = ink_length(limit_coats(drawing_with(laps), limit)) / length(lap);
      EXPECT_LE(drawn, limit + 0.01);
      EXPECT_GE(drawn, std::max(limit - 1, 1) - 0.05);
    }
  }
}

TEST(MaxCoats, LeavesADrawingWithinTheLimitAlone) {
  const Lines twelve(12, {{10, 10}, {90, 60}});
  EXPECT_EQ(limit_coats(drawing_with(twelve), 12).layers[0].strokes, twelve);
  Lines touching;
  for (int i = 0; i < 200; ++i) touching.push_back({{10, 10 + 0.3 * i}, {90, 10 + 0.3 * i}});
  EXPECT_EQ(limit_coats(drawing_with(touching), 1).layers[0].strokes, touching);
}

TEST(MaxCoats, MakesRoomForTheLastLineBesideAFullOne) {
  Lines lines(100, {{10, 10}, {90, 10}});
  lines.push_back({{20, 10.1}, {80, 10.1}});
  EXPECT_EQ(expect_limited(limit_coats(drawing_with(lines), 12), drawing_with(lines), 12), 1);
}

TEST(MaxCoats, CountsAllPensAndLeavesEachItsShare) {
  Lines hatching;
  for (int i = 0; i < 300; ++i) hatching.push_back({{10, 40 + i / 30.0}, {30, 40 + i / 30.0}});
  Drawing drawing = drawing_with(hatching);  // nine coats
  drawing.layers.resize(3, drawing.layers[0]);
  drawing.layers.push_back({drawing.layers[0].pen, {{{10, 45}, {30, 45}}}});
  const Drawing limited = limit_coats(drawing, 12);
  expect_limited(limited, drawing, 12);
  for (std::size_t pen = 0; pen < 4; ++pen) {
    const auto area = [&](const Drawing& of) {
      return count_coats_plainly({of.page, {of.layers[pen]}}).inked_mm2;
    };
    EXPECT_GT(area(limited) / area(drawing), 0.99) << pen;
  }
}

TEST(MaxCoats, CountsTheSeamsThatOrderingLinesUp) {
  Lines rings;
  for (int i = 0; i < 10; ++i) rings.push_back(arc({{50, 50}, 20}, 36.0 * i, 360, 0.005));
  const Drawing plotted = prepare(drawing_with(rings), {.join = 0}, {20}).drawing;
  EXPECT_GT(expect_limited(plotted, drawing_with(rings), 12), 0.995);
}

TEST(MaxCoats, IsCheckedOnlyUnderThePartThatIsAskedAbout) {
  const Polyline crossing{{30, 20}, {30, 80}};
  const Polyline aside{{60, 60}, {90, 60}};
  Lines lines(12, {{10, 50}, {90, 50}});
  lines.insert(lines.end(), {crossing, aside});
  const Drawing drawing = drawing_with(lines);
  ASSERT_EQ(count_coats_plainly(drawing).peak, 13);
  EXPECT_FALSE(keeps_limit_under(drawing_with({crossing}), drawing, 12));
  EXPECT_TRUE(keeps_limit_under(drawing_with({crossing}), drawing, 13));
  EXPECT_TRUE(keeps_limit_under(drawing_with({aside}), drawing, 12));
}

TEST(MaxCoats, CountsACaptionThatCrossesTheArt) {
  const Drawing art = drawing_with(Lines(12, {{10, 50}, {90, 50}}));
  const Caption caption{0, {{{30, 20}, {30, 80}}}};
  for (const Order order : {Order::none, Order::fast}) {
    const Drawing plotted = prepare(art, {.join = 0, .order = order}, {20}, caption).drawing;
    EXPECT_GT(expect_limited(plotted, art, 12), 1.7);  // the caption is drawn too
  }
}

TEST(MaxCoats, KeepsEveryStarOfAPileOfDots) {
  const std::string config =
      "page.size = 'a6'\nwind.acceleration = [0, 0]\n[[family]]\nname = 'stars'\ncount = 200\nmark "
      "= 'dot'";
  const Drawing limited = render(recipe_of(config)).drawing;
  EXPECT_EQ(expect_limited(limited, draw_picture(recipe_of(config)).drawing, 12), 1);
  EXPECT_TRUE(std::ranges::all_of(limited.layers[0].strokes, is_dot));
  const Drawing pile = prepare(drawing_with(Lines(50, dot_at({9, 9}))), {}, {20}).drawing;
  EXPECT_EQ(pile.layers[0].strokes.size(), 11);
}

TEST(MaxCoats, TamesASpiralAndLeavesItsLooks) {
  for (const std::string width : {"0.3", "2"}) {
    const std::string config = "magnets.angle = 60\n[[pen]]\nname = 'a'\nwidth = " + width;
    const Drawing whole = render(recipe_of(config, {"paths.max_coats=0"})).drawing;
    EXPECT_GT(peak_coats(whole), 1000);
    EXPECT_GT(expect_limited(render(recipe_of(config)).drawing, whole, 12), 0.9999);
  }
}

/// INKFIELD_SEEDS=5 tries the seeds from 1 to 5 as well as each config's own.
TEST(SweepOfBuiltInConfigs, HoldTheInkLimit) {
  const char* const more = std::getenv("INKFIELD_SEEDS");
  for (const auto& [name, text] : built_in_configs()) {
    for (int seed = 0; seed <= (more != nullptr ? std::stoi(more) : 0); ++seed) {
      SCOPED_TRACE(testing::Message() << name << " " << seed);
      Recipe recipe = recipe_of(std::string(text));
      if (seed > 0) recipe.seed = seed;
      const Rendering limited = render(recipe);
      EXPECT_TRUE(seed > 0 || limited.warnings.empty());
      recipe.paths.max_coats = 0;
      EXPECT_GT(expect_limited(limited.drawing, render(recipe).drawing, 12), 0.999);
    }
  }
}

}  // namespace

}  // namespace inkfield
