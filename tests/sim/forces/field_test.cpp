#include <gmock/gmock.h>

#include <cmath>

#include "support/plain_polygon.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

const std::string lone_particle = R"(
  page = { size = [200, 200], margin = 0 }
  simulation.steps = 150
  family = [{ name = "a", particles = [{ x = -40, y = 0 }] }]
)";

/// `trail` gives the place at a time, from the canvas's centre.
void expect_trail(const Sets& field, const std::function<Point(double)>& trail) {
  SCOPED_TRACE(field[0]);
  Polyline exact;
  for (int i = 0; i <= 1500; ++i) exact.push_back(trail(i / 10.0) + Point{100, 100});
  const std::vector<Polyline> drawn = strokes_of(lone_particle, field);
  ASSERT_EQ(drawn.size(), 1);
  for (const Point p : exact) ASSERT_LT(distance_to(p, drawn), 0.05) << p;
  for (const Point p : points_along(drawn, 0.5)) ASSERT_LT(distance_to(p, {exact}), 0.05) << p;
}

TEST(FormulaFields, DrawTheirClosedForms) {
  const auto circle = [](double rate) {
    return [=](double t) { return Point{std::cos(rate * t), std::sin(rate * t)} * -40; };
  };
  expect_trail({"field.drift=['-y / 50', 'x / 50']"}, circle(1. / 50));
  expect_trail({"field.direction=theta + HALF_PI", "field.speed=0.8"}, circle(1. / 50));
  expect_trail({"field.level=x * x + y * y"}, circle(1. / 80));
  expect_trail({"field.direction=theta + 1.8", "field.speed=r / 40"}, [](double t) {
    const double turned = t * std::sin(1.8) / 40;
    return Point{std::cos(turned), std::sin(turned)} * (-40 * std::exp(t * std::cos(1.8) / 40));
  });
  expect_trail({"field.drift=[0.5, 'cos(t / 9)']"},
               [](double t) { return Point{t / 2 - 40, 9 * std::sin(t / 9)}; });
  expect_trail({"field.acceleration=['-x / 900', '0.01 - vy / 20']"}, [](double t) {
    return Point{-40 * std::cos(t / 30), t / 5 - 4 * (1 - std::exp(-t / 20))};
  });
}

TEST(FormulaFields, LeaveAParticleOnAPlateauAtRest) {
  const Point end =
      final_particles(lone_particle,
                      {"field.level=sin(x + y) ^ 2 + cos(x + y) ^ 2 + x / 3 - x * (1 / 3)"})
          .position[0];
  EXPECT_EQ(end, (Point{-40, 0}));
}

TEST(FormulaFields, AddToOtherForcesAndMoveOnlyTheirFamilies) {
  const std::string two = R"(
    family = [{ name = "a", count = 1 }, { name = "b", count = 1 }]
    [magnets])";
  const Rates alone = first_rates(recipe_of(two)).rates;
  const Rates both = first_rates(recipe_of(two, {"field={drift=[1, 2], families=['b']}"})).rates;
  EXPECT_EQ(both.drift[0], alone.drift[0]);
  EXPECT_LT(distance(both.drift[1], alone.drift[1] + Point{1, 2}), 1e-12);
}

TEST(FormulaFields, KnowTheDistanceToAShape) {
  const std::string config = lone_particle + "shape = [{ name = 'moon', radius = 15 }]";
  EXPECT_NEAR(
      first_rates(recipe_of(config, {"field.drift=[\"distance('moon')\", 0]"})).rates.drift[0].x,
      25, 0.1);
}

TEST(FormulaFields, GiveEachRandomItsOwnNumberForAParticlesLife) {
  const std::string config = R"toml(
    simulation.steps = 1
    field.drift = ["random()", "random()"]
    family = [{ name = "a", count = 9, spawn.shape = "point" }])toml";
  const Particles once = final_particles(config);
  const Particles later = final_particles(config, {"simulation.steps=10"});
  for (std::size_t i = 1; i < 9; ++i) {
    EXPECT_NE(once.position[i].x, once.position[i].y);
    EXPECT_NE(once.position[i].x, once.position[i - 1].x);
    EXPECT_LT(distance(later.position[i], once.position[i] * 10), 1e-12);
  }
}

TEST(FormulaFields, EndAParticleThatGetsNoNumberWithOneWarning) {
  for (const Sets& sets : {Sets{"field.direction=0 * sqrt(-x)"},
                           Sets{"field.direction=0", "family.a.turn='0 * sqrt(-x)'"}}) {
    const Picture picture = draw_picture(recipe_of(lone_particle, sets));
    EXPECT_NEAR(ink_length(picture.drawing), 40, 1);
    EXPECT_THAT(picture.warnings, testing::ElementsAre(HasSubstr("a formula gives no number")));
  }
}

TEST(FormulaFields, AreArrowsInTheSetupView) {
  const Sandbox box;
  box.write("a.toml", lone_particle);
  const std::string view =
      "inkfield preview a.toml -q --view setup --dpi 30 --set field.direction=";
  box.ok(view + "0 -o a.png && " + view + "pi -o b.png && " + view + "0*x -o c.png");
  EXPECT_NE(box.read("a.png"), box.read("b.png"));
  EXPECT_EQ(box.read("a.png"), box.read("c.png"));
}

TEST(FormulaFields, LeadTheLinesOfAPhoto) {
  const auto strokes = strokes_of(R"(
    page.size = [70, 70]
    image = { file = "sample:face", follow = 0 }
    field.direction = "pi / 4")");
  double slanting_mm = 0;
  for (const Polyline& stroke : strokes) {
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      const Point step = stroke[i] - stroke[i - 1];
      if (std::abs(step.x - step.y) < 0.2 * length(step)) slanting_mm += length(step);
    }
  }
  EXPECT_GT(slanting_mm, 0.8 * total_length(strokes));
}

}  // namespace
}  // namespace inkfield
