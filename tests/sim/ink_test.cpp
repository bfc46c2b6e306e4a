#include <gtest/gtest.h>

#include <numbers>

#include "support/scenes.h"

namespace inkfield {
namespace {

/// One particle that crosses from x = 10 to x = 110 mm, along y = 60.
const std::string crossing = R"(
  page = { size = [120, 120], margin = 0 }
  simulation.steps = 100
  wind.turbulence = 0
  pen = [{ name = "first" }, { name = "second" }]
  family = [{ name = "a", particles = [{ x = -50, y = 0, vx = 1 }] }])";

TEST(Life, RunsFromBirthForItsLifetime) {
  const auto strokes = strokes_of(crossing, {"family.a.birth=90"});
  EXPECT_EQ(strokes, (std::vector<Polyline>{{{10, 60}, {20, 60}}}));
  EXPECT_EQ(total_length(strokes_of(crossing, {"family.a.birth=5", "family.a.lifetime=30"})), 30);
  EXPECT_EQ(total_length(strokes_of(crossing, {"family.a.lifetime=30", "simulation.warmup=12"})),
            18);
}

TEST(Life, AttributesThatGoByAgeAreReadAgain) {
  // The top speed falls from 1 in steps of 1/100, and the distance is their sum.
  const auto end =
      final_particles(crossing, {"family.a.max_speed={by='age', curve=[[0, 1], [1, 0]]}"});
  EXPECT_NEAR(end.position[0].x, -50 + 50.5, 1e-9);
}

TEST(Pens, ChangeWithAgeAndLeaveNoGap) {
  const auto layers =
      draw_picture(
          recipe_of(crossing, {"family.a.pen={by='age', curve=[[0, 'second'], [0.25, 'first']]}"}))
          .drawing.layers;
  EXPECT_EQ(layers[1].strokes, (std::vector<Polyline>{{{10, 60}, {35, 60}}}));
  EXPECT_EQ(layers[0].strokes, (std::vector<Polyline>{{{35, 60}, {110, 60}}}));
}

TEST(Fade, InksItsShareInDashesWhateverTheStep) {
  for (const Sets& pace : {Sets{}, Sets{"simulation={steps=3, dt=33.333333}"},
                           Sets{"simulation={steps=1000, dt=0.1}"}}) {
    Sets sets = pace;
    sets.emplace_back("family.a.fade=0.3");
    const auto dashes = strokes_of(crossing, sets);
    EXPECT_NEAR(total_length(dashes), 30, 0.01);
    EXPECT_NEAR(static_cast<double>(dashes.size()), 50.5, 0.5);
  }
  EXPECT_NEAR(
      total_length(strokes_of(crossing, {"family.a.fade={by='age', curve=[[0, 1], [1, 0]]}"})), 50,
      1.5);
  EXPECT_TRUE(strokes_of(crossing, {"family.a.fade=0"}).empty());
}

TEST(Marks, FallEverySoManySteps) {
  const auto circles =
      strokes_of(crossing, {"family.a.mark=circle", "family.a.every=25", "family.a.size=3"});
  ASSERT_EQ(circles.size(), 4);
  EXPECT_LT(distance(bounds(circles[1]).center(), {60, 60}), 0.01);
  EXPECT_NEAR(length(circles[1]), 6 * std::numbers::pi, 0.02);

  const auto dots =
      strokes_of(crossing, {"family.a.mark=dot", "family.a.every=5", "family.a.fade=0.5"});
  ASSERT_EQ(dots.size(), 10);
  EXPECT_NEAR(length(dots[0]), 0.05, 1e-9);
}

TEST(Obstacles, KeepEveryKindOfInkOut) {
  const std::string rock = "obstacle=[{center=[0, 6], radius=10, reach=0}]";
  EXPECT_NEAR(total_length(strokes_of(crossing, {rock})), 100 - 16, 1e-6);
  const Recipe recipe = recipe_of(
      "[magnets]\nhalo = 60\n[[obstacle]]\nradius = 30\ncenter = [20, 0]",
      {"family.dust.mark=circle", "family.dust.size=5", "family.dust.every=150", "paths.fit=true"});
  const Picture rendering = draw_picture(recipe);
  const Disc hole = rendering.transforms[0].to_page(Disc{{20, 0}, 30});
  const double nearest = distance_to(hole.center, rendering.drawing.layers[0].strokes);
  EXPECT_GE(nearest, hole.radius);
  EXPECT_LT(nearest, hole.radius + 1e-6);
}

TEST(Wind, TurbulenceHasNoDivergence) {
  constexpr double h = 1e-3;
  const auto pulls =
      first_rates(recipe_of(crossing, {"wind={turbulence=1, wavelength=10}",
                                       "family.a.particles=[{x=3.001, y=7}, {x=2.999, y=7}, {x=3, "
                                       "y=7.001}, {x=3, y=6.999}]"}))
          .rates.acceleration;
  const Point along_x = (pulls[0] - pulls[1]) / (2 * h);
  const Point along_y = (pulls[2] - pulls[3]) / (2 * h);
  EXPECT_GT(std::abs(along_x.x), 0.01);
  EXPECT_NEAR(along_x.x + along_y.y, 0, 1e-6);
}

TEST(Forces, EachDrawsByItselfAndAllDrawTogether) {
  std::string all;
  for (const std::string table : {"[magnets]\n", "[curve_force]\n", "[gravity]\n", "[flock]\n",
                                  "[wind]\n", "[[obstacle]]\nradius = 20\n"}) {
    EXPECT_GT(total_length(strokes_of(table)), 2000) << table;
    all += table;
  }
  EXPECT_GT(total_length(strokes_of(all)), 2000);
}

}  // namespace
}  // namespace inkfield
