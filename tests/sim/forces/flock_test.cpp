#include <gtest/gtest.h>

#include "support/scenes.h"

namespace inkfield {
namespace {

const std::string sky = R"(
  [flock]
  range = 17
  separation_range = 6
  max_force = 0.3
  predators = ["hawks"]
  leaders = ["scouts"]
  fear_range = 25
  chase = 0.7
  flee = 2
  follow = 0.4
  [[family]]
  name = "birds"
  count = 700
  speed = { min = 0, max = 1 }
  max_speed = { min = 0.5, max = 1 }
  [[family]]
  name = "finches"
  count = 90
  speed = 0.5
  max_speed = 1
  [[family]]
  name = "hawks"
  count = 19
  max_speed = 2
  [[family]]
  name = "scouts"
  count = 3)";

/// All pairs, in doubles, for the config above.
Point plain_steering(const Particles& p, std::size_t i, bool torus) {
  constexpr int hawks = 2;
  constexpr int scouts = 3;
  const auto steer = [&](Point wish) {
    return wish == Point{} ? wish
                           : limited(wish * (p.max_speed[i] / length(wish)) - p.velocity[i], 0.3);
  };
  Point away;
  Point velocity;
  Point toward;
  Point fear;
  Point nearest;
  const bool hunts = p.family[i] == hawks;
  for (std::size_t j = 0; j < p.count(); ++j) {
    const Point offset =
        torus ? round_the_torus(p.position[j] - p.position[i]) : p.position[j] - p.position[i];
    const double d = length(offset);
    if (j == i) continue;
    if (p.family[j] == p.family[i] && d < 17) {
      velocity += p.velocity[j];
      toward += offset;
      if (d < 6) away += offset / -(d * d);
    }
    if (p.family[j] == hawks && d < 25) fear += offset / -(d * d);
    const bool sought = hunts ? p.family[j] < hawks && d < 25 : p.family[j] == scouts;
    if (sought && (nearest == Point{} || d < length(nearest))) nearest = offset;
  }
  if (p.family[i] == scouts) return {};
  if (hunts) return steer(nearest) * 0.7;
  return steer(away) * 1.5 + steer(velocity) + steer(toward) + steer(fear) * 2 +
         steer(nearest) * 0.4;
}

TEST(Flock, GridMatchesAllPairs) {
  for (const bool torus : {false, true}) {
    const Recipe recipe =
        recipe_of(sky, {torus ? "simulation.edges=wrap" : "simulation.edges=open"});
    on_every_target([&] {
      const auto [particles, rates] = first_rates(recipe);
      for (std::size_t i = 0; i < particles.count(); ++i) {
        ASSERT_LT(distance(rates.acceleration[i], plain_steering(particles, i, torus)), 1e-3) << i;
      }
    });
  }
}

TEST(Flock, ACrowdThatIsSortedInBandsMatchesAllPairs) {
  const auto [particles, rates] =
      first_rates(recipe_of(sky, {"family.birds.count=25000", "simulation.edges=wrap"}));
  for (std::size_t i = 0; i < particles.count(); i += i < 25'000 ? 250 : 1)
    ASSERT_LT(distance(rates.acceleration[i], plain_steering(particles, i, true)), 1e-3) << i;
}

TEST(Flock, ALoneBoidFeelsNothing) {
  const auto end = final_particles(R"(
    family = [{ name = "a", max_speed = 2, particles = [{ x = 0, y = 0, vx = 0.25 }, { x = 0, y = 50, vx = 0.25 }] }]
    [flock])");
  EXPECT_EQ(end.velocity, Polyline(2, {0.25, 0}));
}

TEST(Flock, TheUnbornAndTheDeadAreNotNeighbours) {
  const std::string pair = R"(
    simulation.steps = 20
    [flock]
    [[family]]
    name = "a"
    max_speed = 1
    particles = [{ x = 0, y = 0 }, { x = 9, y = 0 }])";
  EXPECT_NE(final_particles(pair).position[0], Point{});
  EXPECT_EQ(
      final_particles(pair, {"family.a.birth={by='index', curve=[[0, 0], [1, 20]]}"}).position[0],
      Point{});
  EXPECT_EQ(final_particles(pair, {"family.a.lifetime={by='index', curve=[[0, 99], [1, 0]]}"})
                .position[0],
            Point{});
}

}  // namespace
}  // namespace inkfield
