#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "support/plain_coats.h"
#include "support/plain_polygon.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

/// From x = 20 to x = 100 mm, along y = 60.
const std::string straight_ribbon = R"(
  page = { size = [120, 120], margin = 0 }
  simulation.steps = 80
  field = { direction = 0, speed = 1 }
  pen = [{ name = "a", width = 0.5 }, { name = "b", width = 0.5 }]
  [[family]]
  name = "a"
  mark = "ribbon"
  width = 10
  particles = [{ x = -40, y = 0 }]
)";

PlainCoats ribbon_coats(Sets sets) {
  sets.emplace_back("family.a.spacing=0.42");
  return count_coats_plainly(draw_picture(recipe_of(straight_ribbon, sets)).drawing);
}

TEST(Ribbons, InkTheirOwnAreaInOneStroke) {
  // A pointed end is a parabola, which here reaches the middle.
  for (const auto& [ends, mm2] : std::map<std::string, double>{
           {"square", 800}, {"round", 700 + 25 * std::numbers::pi}, {"pointed", 800 * 2. / 3}}) {
    EXPECT_NEAR(ribbon_coats({"family.a.ends=" + ends}).inked_mm2, mm2, 0.025 * mm2) << ends;
    for (const std::string fill : {"along", "across", "outline"}) {
      const auto strokes =
          strokes_of(straight_ribbon, {"family.a.ends=" + ends, "family.a.fill=" + fill});
      ASSERT_EQ(strokes.size(), 1) << ends << fill;
      EXPECT_LT(distance(bounds(strokes[0]).low, {20.25, 55.25}), 0.02) << ends << fill;
      EXPECT_LT(distance(bounds(strokes[0]).high, {99.75, 64.75}), 0.02) << ends << fill;
    }
  }
  EXPECT_NEAR(ribbon_coats({"family.a.width='16 * age'"}).inked_mm2, 640, 20);
}

TEST(Ribbons, AreSolidAtASpacingUnderThePensWidth) {
  for (const std::string width : {"1.6", "2.3", "10", "'8 * (1 - age)'", "'5 + 4 * sin(t / 6)'"}) {
    for (const std::string ends : {"square", "round", "pointed"}) {
      Sets sets{"family.a.width=" + width, "family.a.ends=" + ends, "family.a.spacing=0.45"};
      const auto strokes = strokes_of(straight_ribbon, sets);
      sets.emplace_back("family.a.fill=outline");
      const Rings rim = strokes_of(straight_ribbon, sets);
      for (int i = 0; i < 1500; ++i) {
        const Point p{26 + i * 0.046, 60 + (i % 31 - 15) * 0.04};
        if (winding_of(rim, p) == 0) continue;
        ASSERT_LT(distance_to(p, strokes), 0.26) << width << ends << p;
      }
    }
  }
}

TEST(Circles, AreFilledWithRingsThatNothingJoins) {
  const auto rings =
      strokes_of(straight_ribbon, {"family.a={name='a', mark='circle', size=3, every=80, "
                                   "fill='along', particles=[{x=-40, y=0}]}"});
  EXPECT_GT(rings.size(), 3);
  for (const Polyline& ring : rings) {
    for (const Point p : ring)
      ASSERT_NEAR(distance(p, {100, 60}), distance(ring[0], {100, 60}), 0.01);
  }
}

TEST(Ribbons, HaveRoundEndsThatAreHalfCircles) {
  const auto outline =
      strokes_of(straight_ribbon, {"family.a.ends=round", "family.a.fill=outline"});
  for (const Point p : points_along(outline, 0.1))
    ASSERT_NEAR(distance_to(p, Segment{{25, 60}, {95, 60}}), 4.75, 0.02) << p;
}

TEST(Ribbons, DoNotFoldInABendThatIsTighterThanTheyAreWide) {
  const Polyline rim =
      strokes_of(straight_ribbon, {"field.direction='2.4 * smoothstep(38, 42, t)'",
                                   "family.a.fill=outline", "simulation={dt=0.25, steps=320}"})[0];
  const auto side = [&](std::size_t edge, std::size_t corner) {
    return cross(rim[edge] - rim[edge - 1], rim[corner] - rim[edge - 1]);
  };
  for (std::size_t i = 1; i < rim.size(); ++i) {
    for (std::size_t j = 1; j < i; ++j)
      ASSERT_FALSE(side(i, j - 1) * side(i, j) < 0 && side(j, i - 1) * side(j, i) < 0) << rim[i];
  }
  EXPECT_GT(std::abs(area_within({rim})), 650);
}

TEST(Ribbons, ChangePenWithNoGapAndNoOverlap) {
  const auto layers =
      draw_picture(
          recipe_of(straight_ribbon, {"family.a.pen={by='age', curve=[[0, 'a'], [0.5, 'b']]}"}))
          .drawing.layers;
  EXPECT_NEAR(bounds(layers[1].strokes).low.x - bounds(layers[0].strokes).high.x, 0.5, 0.01);
}

TEST(Ribbons, HideWhatLiesBehindThemOnlyIfAsked) {
  const std::string config = straight_ribbon + R"(
    [[family]]
    name = "b"
    mark = "ribbon"
    fill = "outline"
    width = 4
    lifetime = 20
    particles = [{ x = -10, y = 0 }, { x = 0, y = 1 }])";
  const auto layers_with = [&](const Sets& sets) {
    return draw_picture(recipe_of(config, sets)).drawing.layers;
  };
  EXPECT_LT(distance_to({55, 60}, layers_with({})[0].strokes), 0.5);
  const auto layers = layers_with({"family.b.hides=1"});
  for (const Point p : points_along(layers[1].strokes, 0.5))
    ASSERT_GT(distance_to(p, layers[0].strokes), 1.45) << p;
  EXPECT_LT(distance_to({55, 55.25}, layers[0].strokes), 0.01);
  // The end of the first lies under the second.
  EXPECT_GT(distance_to({69.75, 61}, layers[1].strokes), 1.7);
}

/// Ribbons of two families and circles, each as one outline in a pen of 0.3 mm.
const std::string packed_outlines = R"toml(
  page = { size = [90, 70], margin = 5 }
  simulation.steps = 70
  field = { direction = "9 * noise(x / 50, y / 50)", speed = 0.8 }
  pen = [{ name = "ink", width = 0.3 }]
  shape = [{ name = "box", size = [14, 9], center = [-20, 0], rotate = 20 }]
  obstacle = [{ center = [20, 5], radius = 7, reach = 0 }]
  [[family]]
  name = "plain"
  count = 150
  mark = "ribbon"
  width = { values = [1, 2.5, 6], weights = [12, 4, 1] }
  fill = "outline"
  pack = 0.8
  outside = "box"
  [[family]]
  name = "swelling"
  count = 30
  mark = "ribbon"
  width = "2.5 + 1.5 * sin(t / 4)"
  ends = "round"
  fill = "outline"
  pack = 0.8
  outside = "box"
  [[family]]
  name = "rings"
  count = 30
  mark = "circle"
  size = { min = 0.8, max = 3 }
  pack = 0.8
  outside = "box")toml";

TEST(Packing, KeepsItsDistanceFromOtherBandsMasksAndObstacles) {
  for (int seed = 1; seed <= 6; ++seed) {
    const auto outlines = strokes_of(packed_outlines, {fmt::format("seed={}", seed)});
    EXPECT_GT(outlines.size(), 35);
    Polyline box;
    for (const Point corner : {Point{-7, -4.5}, Point{7, -4.5}, Point{7, 4.5}, Point{-7, 4.5}})
      box.push_back(Point{25, 35} + direction(20) * corner.x + direction(110) * corner.y);
    for (std::size_t i = 0; i < outlines.size(); ++i) {
      ASSERT_EQ(outlines[i].front(), outlines[i].back()) << "a band is cut";
      std::vector<Polyline> others = outlines;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      ASSERT_FALSE(is_plainly_inside(others, FillRule::evenodd, outlines[i][0]));
      for (const Point p : outlines[i]) {
        ASSERT_GT(distance_to(p, others) - 0.3, 0.78) << seed << p;
        ASSERT_GT(distance(p, {65, 40}) - 7 - 0.15, 0.78) << seed << p;
        ASSERT_GT(distance_to_edges({box}, p) - 0.15, 0.78) << seed << p;
        ASSERT_EQ(winding_of({box}, p), 0);
      }
    }
  }
}

TEST(Packing, LaysTheWidestFirstAndLeavesNoShards) {
  const std::string config = straight_ribbon + R"(
    pack = 1
    fill = "outline"
    [[family]]
    name = "b"
    mark = "ribbon"
    fill = "outline"
    width = 12
    pack = 1
    lifetime = 36
    particles = [{ x = -34, y = 3 }])";
  const auto layers = draw_picture(recipe_of(config)).drawing.layers;
  ASSERT_EQ(layers[1].strokes.size(), 1);
  EXPECT_NEAR(bounds(layers[1].strokes).size().x, 35.5, 0.01);
  // The 5 mm that are free before the wider one are left bare.
  ASSERT_EQ(layers[0].strokes.size(), 1);
  EXPECT_NEAR(bounds(layers[0].strokes).low.x, 63.75, 0.51);
}

TEST(Packing, EndsARibbonBeforeItComesRoundToItself) {
  const PlainCoats coats =
      ribbon_coats({"field.direction=theta + pi / 2", "simulation.steps=900", "family.a.pack=2"});
  EXPECT_NEAR(coats.inked_mm2, 10 * (80 * std::numbers::pi - 3), 30);
  EXPECT_LE(coats.peak, 3);
}

}  // namespace
}  // namespace inkfield
