#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "recipe/gravity_request.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

const std::string cloud = R"(
  gravity = { G = 2, softening = 0.05, method = "direct" }
  family = [{ name = "a", count = 700, mass = { min = 0.5, max = 3 }, spawn.shape = "disc" }])";

/// All pairs, or those in neighbouring cells of the size that docs/models.md gives.
Polyline plain_pulls(const Particles& particles, double softening, bool in_cells) {
  const Box box = bounds(particles.position);
  const double size =
      std::max(2 * softening,
               2 * std::sqrt(box.size().x * box.size().y / static_cast<double>(particles.count())));
  Polyline pulls(particles.count());
  for (std::size_t i = 0; i < particles.count(); ++i) {
    for (std::size_t j = 0; j < particles.count(); ++j) {
      const Point a = (particles.position[i] - box.low) / size;
      const Point b = (particles.position[j] - box.low) / size;
      const bool far = std::abs(std::floor(a.x) - std::floor(b.x)) > 1 ||
                       std::abs(std::floor(a.y) - std::floor(b.y)) > 1;
      if (i == j || (in_cells && far)) continue;
      const Point d = particles.position[j] - particles.position[i];
      pulls[i] += d * (2 * particles.mass[j] / std::pow(dot(d, d) + softening * softening, 1.5));
    }
  }
  return pulls;
}

void expect_plain_pulls(const Sets& sets, double softening, bool in_cells) {
  const Recipe recipe = recipe_of(cloud, sets);
  const Polyline expected = plain_pulls(first_particles(cloud, sets), softening, in_cells);
  on_every_target([&] {
    const Polyline found = first_rates(recipe).rates.acceleration;
    for (std::size_t i = 0; i < found.size(); ++i) {
      ASSERT_LE(distance(found[i], expected[i]), 1e-9 * length(expected[i]))
          << testing::PrintToString(sets);
    }
  });
}

TEST(Gravity, DirectAndAFullyOpenedTreeMatchAllPairs) {
  for (const char* const count : {"127", "128", "129", "700", "2101"})
    expect_plain_pulls({std::string("family.a.count=") + count}, 0.05, false);
  expect_plain_pulls({"gravity.method=tree", "gravity.theta=0"}, 0.05, false);
}

TEST(Gravity, TreePullsOnEachBodyOfAPile) {
  const std::string config =
      "gravity.method = 'direct'\n[[family]]\nname = 'pile'\ncount = 300\nspawn = { shape = "
      "'point' }\n"
      "[[family]]\nname = 'a'\ncount = 50";
  const Polyline exact = first_rates(recipe_of(config)).rates.acceleration;
  const Polyline found =
      first_rates(recipe_of(config, {"gravity.method=tree", "gravity.theta=0"})).rates.acceleration;
  for (std::size_t i = 0; i < exact.size(); ++i)
    EXPECT_LT(distance(found[i], exact[i]), 1e-9 * length(exact[i]));
}

TEST(Gravity, GridMatchesAPlainSearchOfTheCellsHoweverThinTheBox) {
  expect_plain_pulls({"gravity.method=grid"}, 0.05, true);
  expect_plain_pulls({"gravity.method=grid", "gravity.softening=9"}, 9, true);
  expect_plain_pulls({"gravity.method=grid", "family.a.spawn={shape='line'}"}, 0.05, true);
  expect_plain_pulls(
      {"gravity.method=grid", "gravity.softening=0", "family.a.spawn={shape='line'}"}, 0, true);
  expect_plain_pulls({"gravity.method=grid", "family.a.spawn={shape='rect', size=[1e30, 1e-30]}"},
                     0.05, true);
}

double median_tree_error(const std::string& spawn, double theta) {
  const Sets sets{"family.a.count=5000", "family.a.spawn=" + spawn};
  const Polyline exact = first_rates(recipe_of(cloud, sets)).rates.acceleration;
  const Polyline rough = first_rates(recipe_of(cloud, {sets[0], sets[1], "gravity.method=tree",
                                                       fmt::format("gravity.theta={}", theta)}))
                             .rates.acceleration;
  std::vector<double> errors(exact.size());
  for (std::size_t i = 0; i < exact.size(); ++i)
    errors[i] = distance(exact[i], rough[i]) / length(exact[i]);
  std::ranges::sort(errors);
  return errors[errors.size() / 2];
}

TEST(Gravity, TreeErrorIsUnderOnePercentAndFallsWithTheta) {
  for (const std::string spawn : {"{shape='disc'}", "{layout='even'}",
                                  "{shape='disc', falloff=[[0, 1], [0.1, 0.01], [1, 0]]}"}) {
    double error = median_tree_error(spawn, 0.5);
    RecordProperty(spawn, std::to_string(error));
    EXPECT_LT(error, 0.01) << spawn;
    for (const double theta : {0.25, 0.125, 0.0625}) {
      const double finer = median_tree_error(spawn, theta);
      EXPECT_LT(finer, error / 2) << spawn;
      error = finer;
    }
  }
}

TEST(Gravity, AutoTurnsToTheTreeAbove4096Bodies) {
  const auto pairs = [](int count) {
    return simulate(recipe_of("simulation.steps = 1\ngravity.count = " + std::to_string(count)))
        .totals.interactions.value_or(0);
  };
  EXPECT_EQ(pairs(4096), 4096 * 4095 * 2);
  EXPECT_LT(pairs(4097), 4096 * 4095 / 2);
}

TEST(Gravity, ACircularOrbitKeepsItsEnergy) {
  // Two unit masses one apart: the speed is sqrt(1/2), the energy -1/2.
  const double speed = std::sqrt(0.5);
  const std::string pair = fmt::format(R"(
    gravity.softening = 0
    simulation.dt = {}
    family = [{{ name = "a", particles = [{{ x = 0.5, y = 0, vy = {} }}, {{ x = -0.5, y = 0, vy = {} }}] }}])",
                                       std::numbers::pi / speed / 1000, speed, -speed);
  for (const int steps : {500, 33'250, 100'000}) {
    const FinalState state = simulate(recipe_of(pair, {fmt::format("simulation.steps={}", steps)}));
    EXPECT_NEAR(state.totals.energy.value_or(0) / -0.5, 1, 1e-5);
  }
}

TEST(Gravity, TheEarthReturnsAfterAYearInSiUnits) {
  const std::string system = R"(
    gravity.G = 6.6743e-11
    simulation = { dt = 3600, steps = 8766 }
    paths.fit = true
    [[family]]
    name = "sun"
    particles = [{ x = 0, y = 0, mass = 1.98841e30 }]
    [[family]]
    name = "earth"
    particles = [{ x = 1.495979e11, y = 0, vy = 29784.7, mass = 5.9722e24 }])";
  EXPECT_LT(distance(final_particles(system).position[1], {1.495979e11, 0}), 3e-4 * 1.495979e11);
  EXPECT_NEAR(total_length(strokes_of(system)), 180 * std::numbers::pi, 0.3);
}

TEST(Gravity, CoincidentBodiesWithoutSofteningStayFinite) {
  for (const std::string method : {"direct", "grid", "tree"}) {
    const FinalState state = simulate(
        recipe_of(cloud, {"gravity.softening=0", "gravity.method=" + method, "simulation.steps=2",
                          "family.a.spawn={shape='point', center=[3, 4]}"}));
    EXPECT_EQ(state.particles.position, Polyline(700, {3, 4}));
    EXPECT_EQ(state.totals.energy, 0);
    EXPECT_TRUE(state.warnings.empty());
  }
}

Particles preset(const std::string& name, int steps) {
  return simulate(
             parse_request(
                 fmt::format(
                     R"({{"preset": "{}", "count": 21, "method": "direct", "steps": {}, "dt": 0.001}})",
                     name, steps),
                 "test"))
      .particles;
}

TEST(Presets, SolarOrbitsAreCircular) {
  const Particles start = preset("solar", 1);
  const Particles end = preset("solar", 900);
  ASSERT_EQ(end.count(), 21);
  for (std::size_t i = 1; i < end.count(); ++i) {
    EXPECT_GT(end.mass[0], 1000 * end.mass[i]);
    EXPECT_NEAR(length(end.position[i]) / length(start.position[i]), 1, 0.005);
    EXPECT_GT(length(end.velocity[i]), 0.19);  // 0.2 at the rim
  }
}

TEST(Presets, OrbitsStartTheSameUnderAnyMethodAndIgnoreTheUnborn) {
  const Polyline direct =
      first_particles("gravity = { preset = 'solar', method = 'direct' }").velocity;
  EXPECT_EQ(first_particles("gravity = { preset = 'solar', method = 'grid' }").velocity, direct);
  EXPECT_LT(length(first_particles("gravity.preset = 'solar'", {"family.sun.birth=9"}).velocity[1]),
            0.01);
}

TEST(Presets, BinaryStarsKeepTheirDistance) {
  const Particles start = preset("binary", 1);
  const Particles end = preset("binary", 900);
  ASSERT_EQ(end.count(), 21);
  EXPECT_EQ(end.mass[0], end.mass[1]);
  EXPECT_NEAR(
      distance(end.position[0], end.position[1]) / distance(start.position[0], start.position[1]),
      1, 0.005);
}

TEST(Presets, CollidingGroupsHeadForEachOther) {
  const Particles p = preset("collision", 1);
  ASSERT_EQ(p.count(), 21);
  for (const Range group : p.families) {
    Point place;
    Point velocity;
    for (std::size_t i = group.begin; i < group.end; ++i) {
      place += p.position[i];
      velocity += p.velocity[i];
    }
    EXPECT_NEAR(dot(unit(place), unit(velocity)), -1, 1e-3);
  }
}

}  // namespace
}  // namespace inkfield
