#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>

#include "support/scenes.h"

namespace inkfield {
namespace {

/// One particle in free flight, on a canvas from 10 to 110 mm each way.
const std::string flight = R"(
  page = { size = [120, 120], margin = 10 }
  simulation.steps = 10
  magnets.speed = 0
  family = [{ name = "a", particles = [{ x = 0, y = 0, vx = 8, vy = 2 }] }])";

void expect_strokes(const std::vector<Polyline>& strokes, const std::vector<Polyline>& expected) {
  ASSERT_EQ(strokes.size(), expected.size()) << testing::PrintToString(strokes);
  for (std::size_t s = 0; s < strokes.size(); ++s) {
    ASSERT_EQ(strokes[s].size(), expected[s].size()) << testing::PrintToString(strokes);
    for (std::size_t i = 0; i < strokes[s].size(); ++i) {
      EXPECT_LT(distance(strokes[s][i], expected[s][i]), 1e-9) << testing::PrintToString(strokes);
    }
  }
}

TEST(Edges, OpenClipsTheInkAndLetsTheParticleFly) {
  expect_strokes(strokes_of(flight), {{{60, 60}, {110, 72.5}}});
  EXPECT_EQ(final_particles(flight).position[0], (Point{80, 20}));
}

TEST(Edges, WrapResumesAtTheOppositeEdge) {
  expect_strokes(strokes_of(flight, {"simulation.edges=wrap"}),
                 {{{60, 60}, {110, 72.5}}, {{10, 72.5}, {40, 80}}});
}

TEST(Edges, BounceTurnsOnTheEdge) {
  expect_strokes(strokes_of(flight, {"simulation.edges=bounce"}),
                 {{{60, 60}, {110, 72.5}, {80, 80}}});
  EXPECT_EQ(final_particles(flight, {"simulation.edges=bounce"}).velocity[0], (Point{-8, 2}));
}

TEST(Edges, BounceInACircleMirrorsAboutTheTangent) {
  // It meets the rim at (40, 30), where the normal is (0.8, 0.6), with 40 mm still to go.
  const auto end = final_particles(flight, {"simulation.edges=bounce", "page.shape=circle",
                                            "family.a.particles=[{x=0, y=30, vx=8}]"});
  EXPECT_LT(distance(end.velocity[0], Point{-0.28, -0.96} * 8), 1e-9);
  EXPECT_LT(distance(end.position[0], Point{40, 30} + Point{-0.28, -0.96} * 40), 1e-9);
}

TEST(Edges, BouncingNeverBreaksAStroke) {
  EXPECT_EQ(strokes_of("page.shape = 'circle'\nsimulation.edges = 'bounce'\nwind.turbulence = 0\n"
                       "family = [{ name = 'a', count = 200, speed = 3 }]")
                .size(),
            200);
}

TEST(Edges, StopEndsAParticleAsItLeavesAndNotBeforeItComesIn) {
  const auto end = final_particles(
      flight, {"simulation.edges=stop", "family.a.particles=[{x=0, y=-90, vy=17}]"});
  EXPECT_EQ(end.position[0], (Point{0, 50}));
  EXPECT_EQ(end.life[0], Life::ended);
}

TEST(Edges, StopCatchesAParticleThatLandsExactlyOnTheEdge) {
  for (const std::string shape : {"rect", "circle"}) {
    const auto end = final_particles(flight, {"simulation.edges=stop", "page.shape=" + shape,
                                              "family.a.particles=[{x=0, y=30, vx=10}]"});
    EXPECT_EQ(end.position[0], (Point{shape == "rect" ? 50.0 : 40.0, 30}));
  }
}

TEST(Edges, WrapAndBounceDrawExactlyTheDistanceFlown) {
  EXPECT_TRUE(rc::check([] {
    const double speed = *rc::gen::element(0.7, 13.0, 50.0, 100.0, 333.0);
    const int heading = *rc::gen::element(0, 45, 90, 225, *rc::gen::inRange(0, 360));
    const std::string edges = *rc::gen::element("wrap", "bounce");
    const Point v = direction(heading) * speed;
    const auto strokes = strokes_of(
        flight, {"simulation.edges=" + edges,
                 fmt::format("family.a.particles=[{{x=0, y=0, vx={}, vy={}}}]", v.x, v.y)});
    RC_ASSERT(std::abs(total_length(strokes) - 10 * speed) < 0.02);
  }));
}

TEST(Trails, NoPointEverLiesOutsideTheCanvas) {
  const std::string storm = R"(
    page = { size = [97.3, 61.7], margin = [3.1, 7.7, 0, 5.3] }
    simulation.steps = 25
    magnets = { halo = 30, count = 2 }
    curve_force.strength = 0.05
    [[family]]
    name = "a"
    count = 8
    spawn = { shape = "disc", radius = 70 }
    turn = { min = -20, max = 20 }
    [[family]]
    name = "b"
    count = 5)";
  std::size_t points = 0;
  EXPECT_TRUE(rc::check([&] {
    const auto any = [](const std::string& key, auto... values) {
      return key + "=" + *rc::gen::element(values...);
    };
    const Recipe recipe =
        recipe_of(storm, {fmt::format("seed={}", *rc::gen::nonNegative<int>()),
                          any("page.shape", "rect", "circle"),
                          any("simulation.edges", "open", "wrap", "bounce", "stop"),
                          any("simulation.integrator", "euler", "leapfrog", "rk4"),
                          any("simulation.scale", "1", "0.37", "3"),
                          any("family.a.speed", "0.5", "9", "400", "1e30", "1e99"),
                          any("paths.fit", "false", "true"), any("family.a.fade", "1", "0.5"),
                          any("family.b.mark", "trail", "circle", "dot")});
    const Box box{{5.3, 3.1}, {97.3 - 7.7, 61.7}};
    for (const Layer& layer : draw_picture(recipe).drawing.layers) {
      for (const Polyline& stroke : layer.strokes) {
        RC_ASSERT(stroke.size() >= 2U);
        for (const Point p : stroke) {
          RC_ASSERT(box.contains(p));
          RC_ASSERT(recipe.page.shape == CanvasShape::rect ||
                    distance(p, box.center()) <= 29.3 + 1e-12);
          ++points;
        }
      }
    }
  }));
  EXPECT_GT(points, 50'000);
}

TEST(Trails, FollowThePathWithinTheRecordingTolerance) {
  const Sets circling{"family.a.particles=[{x=0, y=0, vx=0.05}]", "family.a.turn=0.25",
                      "simulation.steps=1440"};
  const auto strokes = strokes_of(flight, circling);
  ASSERT_EQ(strokes.size(), 1);
  EXPECT_LT(strokes[0].size(), 130);
  Point p{60, 60};
  for (int step = 1; step <= 1440; ++step) {
    p += direction(0.25 * step) * 0.05;
    ASSERT_LE(distance_to(p, strokes), 0.005 + 1e-9);
  }
}

TEST(Trails, AMillionStepsInALineAreTwoPoints) {
  expect_strokes(strokes_of(flight, {"simulation.steps=1000000", "simulation.dt=0.001"}),
                 {{{60, 60}, {110, 72.5}}});
}

TEST(Trails, WarmUpIsNotDrawn) {
  expect_strokes(strokes_of(flight, {"simulation.warmup=2", "simulation.steps=3"}),
                 {{{76, 64}, {100, 70}}});
}

TEST(Trails, ScaleIsMillimetresForEachUnit) {
  expect_strokes(strokes_of(flight, {"simulation.scale=0.5"}), {{{60, 60}, {100, 70}}});
}

TEST(Trails, OverflowEndsThemWithOneWarning) {
  for (const std::string integrator : {"euler", "leapfrog", "rk4"}) {
    const Recipe recipe = recipe_of(
        flight,
        {"simulation.integrator=" + integrator,
         "family.a.particles=[{x=0, y=0, vx=4e99}, {x=0, y=9, vx=9e99}, {x=0, y=-9, vx=1}]"});
    const Picture rendering = draw_picture(recipe);
    EXPECT_THAT(rendering.warnings, testing::ElementsAre(testing::HasSubstr("2 of 3 particles")));
    expect_strokes(rendering.drawing.layers[0].strokes,
                   {{{60, 60}, {110, 60}}, {{60, 69}, {110, 69}}, {{60, 51}, {70, 51}}});
    EXPECT_TRUE(std::isfinite(simulate(recipe).particles.position[0].x));
  }
}

TEST(Trails, ANotANumberNeverReachesThePage) {
  // The pull overflows a float, and infinity times a zero offset is NaN.
  const Recipe recipe = recipe_of(R"(
    curve_force.rule = [{ on = "a", from = "a", min_distance = 0, max_distance = 10, curve = [[0, 1e60], [1, 1e60]] }]
    family = [{ name = "a", particles = [{ x = -20, y = 0, vx = 1 }, { x = 20, y = 0, vx = -1 }] }])");
  const Picture rendering = draw_picture(recipe);
  EXPECT_EQ(rendering.warnings.size(), 1);
  EXPECT_NEAR(total_length(rendering.drawing.layers[0].strokes), 30, 1e-9);
}

TEST(Step, SettlesByTurnThenDampingThenTopSpeed) {
  for (const std::string integrator : {"euler", "leapfrog", "rk4"}) {
    Sets sets{"simulation.steps=1",
              "simulation.dt=2",
              "family.a.turn=45",
              "family.a.damping=0.25",
              "family.a.particles=[{x=0, y=0, vx=8}]",
              "simulation.integrator=" + integrator};
    EXPECT_EQ(final_particles(flight, sets).velocity[0], (Point{0, 4}));
    sets.emplace_back("family.a.max_speed=3");
    EXPECT_EQ(final_particles(flight, sets).velocity[0], (Point{0, 3}));
  }
}

TEST(Step, IntegratorsConvergeAtTheirOrders) {
  // A pull that grows with distance is a spring: x = 10 cos(t).
  const std::string spring = R"(
    [curve_force]
    strength = 1
    random = false
    rule = [{ on = "a", from = "post", min_distance = 0, max_distance = 16, curve = [[0, 0], [1, 16]], interpolation = "linear" }]
    [[family]]
    name = "a"
    particles = [{ x = 10, y = 0 }]
    [[family]]
    name = "post"
    particles = [{ x = 0, y = 0 }])";
  for (const auto& [name, order] : {std::pair{"euler", 1}, {"leapfrog", 2}, {"rk4", 4}}) {
    const auto error = [&, integrator = name](int steps) {
      const Sets sets{fmt::format("simulation={{steps={}, dt={}, integrator='{}'}}", steps,
                                  2.0 / steps, integrator)};
      return std::abs(final_particles(spring, sets).position[0].x - 10 * std::cos(2));
    };
    EXPECT_NEAR(std::log2(error(8) / error(16)), order, 0.25) << name;
  }
}

TEST(Fit, FillsTheCanvasWithoutStretching) {
  expect_strokes(strokes_of(flight, {"paths.fit=true", "simulation.dt=1e9"}),
                 {{{10, 47.5}, {110, 72.5}}});
  const auto round = strokes_of(flight, {"paths.fit=true", "page.shape=circle"});
  EXPECT_NEAR(total_length(round), 99.5, 0.5);
}

TEST(Fit, CanLeaveStraysOut) {
  const auto strokes = strokes_of(
      flight, {"paths.fit=true", "paths.fit_share=0.6",
               "family.a.particles=[{x=0, y=0, vx=1}, {x=0, y=5, vx=1}, {x=900, y=0, vx=1}]"});
  expect_strokes(strokes, {{{10, 35}, {110, 35}}, {{10, 85}, {110, 85}}});
}

}  // namespace
}  // namespace inkfield
