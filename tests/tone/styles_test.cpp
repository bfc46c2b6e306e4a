#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "report/report.h"
#include "support/made_photo.h"
#include "support/plain_coats.h"
#include "support/plain_polygon.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

const std::string small_face =
    "version = 2\npage = { size = [70, 70], margin = 0 }\nimage.file = 'sample:face'\n";
const Sets toned_styles{"waves", "squiggle", "scribble", "tour"};

std::size_t crossings_in(const Polyline& line) {
  std::vector<Segment> steps;
  for (std::size_t i = 1; i < line.size(); ++i) steps.push_back({line[i - 1], line[i]});
  const auto left_of = [](const Segment& s) { return std::min(s.from.x, s.to.x); };
  const auto parts = [](const Segment& s, const Segment& other) {
    return cross(s.to - s.from, other.from - s.from) * cross(s.to - s.from, other.to - s.from) < 0;
  };
  std::ranges::sort(steps, {}, left_of);
  std::size_t count = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    for (std::size_t j = i + 1;
         j < steps.size() && left_of(steps[j]) < std::max(steps[i].from.x, steps[i].to.x); ++j)
      count += parts(steps[i], steps[j]) && parts(steps[j], steps[i]) ? 1 : 0;
  }
  return count;
}

TEST(Styles, ATourIsOneClosedStrokeThatNeverCrossesItself) {
  EXPECT_EQ(crossings_in({{0, 0}, {2, 2}, {2, 0}, {0, 2}}), 1);
  for (const std::string set :
       {"seed=1", "seed=2", "page.shape=circle", "image.vignette=9", "image.darkest=0.9",
        "image.gamma=4", "image.keep=[[[0.5, 0.2], [0.5, 0.9]]]"}) {
    const Drawing plotted = render(recipe_of(small_face, {"image.style=tour", set})).drawing;
    ASSERT_EQ(plotted.layers[0].strokes.size(), 1) << set;
    const Polyline& line = plotted.layers[0].strokes[0];
    EXPECT_EQ(line.front(), line.back()) << set;
    EXPECT_EQ(crossings_in(line), 0) << set;
  }
}

TEST(Styles, ASpiralOnARoundCanvasIsOneLine) {
  for (const std::string set :
       {"seed=1", "image.gamma=5", "image.pitch=3.3", "image.file=sample:coffee"})
    EXPECT_EQ(strokes_of(small_face, {"image.style=squiggle", "page.shape=circle", set}).size(), 1)
        << set;
}

TEST(Styles, WavesOnAnEvenGreyAreEvenlySpacedFromWhereTheyStart) {
  // That grey asks for ink on 0.3 of the paper, and so for lines 1 mm apart.
  const std::string grey =
      config_with_photo([](Point) { return 0.625; }) +
      "image.style = 'waves'\nshape = [{ name = 'box', size = [300, 40], center = [0, 60] }]";
  const auto expect_fronts = [&](const std::string& set,
                                 const std::function<double(Point)>& mm_from_start) {
    int fronts = 0;
    for (const Polyline& line : strokes_of(grey, {set})) {
      const double mm = mm_from_start(line[line.size() / 2]);
      if (mm < 5 || mm > 35) continue;
      ++fronts;
      for (const Point p : line) ASSERT_NEAR(mm_from_start(p), mm, 0.5) << set;
    }
    EXPECT_NEAR(fronts, 30, 1) << set;
  };
  expect_fronts("image.origin=[[0.5, 0.5]]", [](Point p) { return distance(p, {40, 40}); });
  expect_fronts("image.origin=left", [](Point p) { return p.x; });
  expect_fronts("image.around=box", [](Point p) { return 80 - p.y; });
}

TEST(Styles, WorkWithSeedsPensDarkPaperMasksAndScenes) {
  const std::string pens =
      "pen = [{ name = 'orange', width = 0.4, opacity = 0.9 }, { name = 'navy', width = 0.4 }]\n";
  const std::string moon = "shape = [{ name = 'moon', radius = 12 }]\n";
  for (const std::string& style : toned_styles) {
    SCOPED_TRACE(style);
    const std::string config = fmt::format("{}image.style = '{}'\n", small_face, style);
    EXPECT_NE(strokes_of(config), strokes_of(config, {"seed=2"}));
    for (const std::string& other : {config + pens, config}) {
      const Rendering rendering =
          render(recipe_of(other, {other == config ? "page.color=black" : "seed=1"}));
      for (const auto& [pen, figures] : measure(rendering, 1).pens)
        EXPECT_LT(figures.tone_error.value_or(1), 0.055) << pen.name;
    }
    for (const std::string cover :
         {"obstacle = [{ shape = 'moon' }]", "family = [{ name = 'a', outside = 'moon' }]",
          "scene = [{ name = 'a', inside = 'moon', hides = 0 }]"})
      EXPECT_NEAR(distance_to({35, 35}, strokes_of((config + moon).append(cover))), 12.1, 0.15)
          << cover;
  }
}

TEST(Styles, ASquiggleFollowsRowsOrTrails) {
  // So pale a grey wants just the straight tracks, 2.1 mm apart.
  const std::string grey =
      config_with_photo([](Point) { return 0.835; }) + "image.style = 'squiggle'\n";
  for (const Sets& sets : {Sets{"image.path=rows", "image.angle=90"},
                           Sets{"image.path=trails", "field.direction=pi / 2"}}) {
    const auto strokes = strokes_of(grey, sets);
    EXPECT_NEAR(total_length(strokes) * 0.3 / 6400, 0.135, 0.015) << sets[0];
    for (const Polyline& line : strokes) EXPECT_LT(bounds(line).size().x, 3.2) << sets[0];
  }
}

const std::vector<Polyline> sketched_lines{{{10, 10}, {70, 10}},
                                           {{40, 4}, {40, 22}},
                                           {{10, 30}, {30, 70}},
                                           {{30, 30}, {10, 70}},
                                           {{50, 75}, {75, 62}}};

/// Those lines and a ring, of three widths, on paper that is darker to the right.
double sketch_level(Point p) {
  const double to_ring = std::abs(distance(p, {55, 42}) - 12);
  const double half_width = p.y < 25 ? 0.7 : 0.25;
  const double ink = std::max(half_width - distance_to(p, sketched_lines), 0.4 - to_ring) * 3 + 0.5;
  return (0.9 - p.x / 250) * (1 - 0.85 * std::clamp(ink, 0.0, 1.0));
}

TEST(Styles, LinesDrawTheMiddleOfEachLineOnce) {
  for (const std::string paper : {"white", "black"}) {
    const auto strokes =
        strokes_of(config_with_photo(sketch_level), {"image.style=lines", "page.color=" + paper});
    EXPECT_EQ(strokes.size(), 6) << paper;
    EXPECT_NEAR(total_length(strokes), total_length(sketched_lines) + 24 * std::numbers::pi, 6)
        << paper;
    for (const Point p : points_along(strokes, 0.5))
      ASSERT_LT(std::min(distance_to(p, sketched_lines), std::abs(distance(p, {55, 42}) - 12)),
                0.45)
          << p;
  }
}

TEST(Outlines, DrawAThinRimWholeAndTheirInkCountsTowardTheTone) {
  const std::string glasses = config_with_photo(
      [](Point p) { return std::abs(distance(p, {40, 40}) - 20) < 0.35 ? 0.25 : 0.7; });
  const auto mm_along_rim = [&](const std::string& outlines) {
    double longest = 0;
    for (const Polyline& line : strokes_of(glasses, {outlines})) {
      if (std::ranges::all_of(line,
                              [](Point p) { return std::abs(distance(p, {40, 40}) - 20) < 0.25; }))
        longest = std::max(longest, length(line));
    }
    return longest;
  };
  EXPECT_GT(mm_along_rim("seed=1"), 0.95 * 40 * std::numbers::pi);
  EXPECT_LT(mm_along_rim("image.outlines=0"), 30);
  const auto inked_mm2 = [](const std::string& outlines) {
    return count_coats_plainly(draw_picture(recipe_of(small_face, {outlines})).drawing).inked_mm2;
  };
  EXPECT_NEAR(inked_mm2("image.outlines=2") / inked_mm2("image.outlines=0"), 1, 0.02);
}

TEST(Flecks, AreClosedInADarkTone) {
  const auto white_spots = [](const std::string& closes) {
    const auto strokes =
        strokes_of(config_with_photo([](Point) { return 0; }),
                   {"image.close_flecks=" + closes, "image.levels=none", "page.size=[50, 50]"});
    int spots = 0;
    for (const Polyline& line : strokes) {
      const Point beyond = line.back() + unit(line.back() - line[line.size() - 2]) * 0.45;
      spots +=
          Box{{2, 2}, {48, 48}}.contains(beyond) && distance_to(beyond, strokes) > 0.23 ? 1 : 0;
    }
    return spots;
  };
  EXPECT_LT(4 * white_spots("true"), white_spots("false"));
}

}  // namespace
}  // namespace inkfield
