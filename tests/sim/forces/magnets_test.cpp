#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "sim/forces/magnets.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

/// The equation of docs/models.md as it stands, in doubles. Also says how much its terms cancel.
std::pair<Point, double> plain_drift(const Magnets& magnets, Point p, double power) {
  Point sum;
  double sizes = 0;
  for (const PlacedMagnet& magnet : magnets.place) {
    const Point d = p - fixed(magnet.at);
    const double k = magnets.exponent;
    const double below = magnets.metric == Metric::round
                             ? std::pow(dot(d, d), k / 2)
                             : std::pow(std::abs(d.x), k) + std::pow(std::abs(d.y), k);
    const Point term = d * (power * fixed(magnet.power.value_or(0.0)) / below);
    sum += term;
    sizes += length(term);
  }
  const double angle = std::atan2(sum.y, sum.x) + fixed(magnets.angle) * std::numbers::pi / 180;
  return {Point{std::cos(angle), std::sin(angle)} * fixed(magnets.speed), sizes / length(sum)};
}

void expect_plain_drifts(const Sets& sets) {
  const Recipe recipe = pinned(recipe_of(R"(
    magnets = { angle = 35, speed = 2, power = { min = -2, max = 2 } }
    family = [{ name = "a", count = 333, power = { min = -3, max = 3 } }])",
                                         sets));
  const Magnets magnets = *recipe.scenes[0].forces.magnets;
  on_every_target([&] {
    const auto [particles, rates] = first_rates(recipe);
    for (std::size_t i = 0; i < particles.count(); ++i) {
      const auto [drift, cancelling] =
          plain_drift(magnets, particles.position[i], particles.power[i]);
      ASSERT_LT(distance(rates.drift[i], drift), 5e-5 * cancelling) << testing::PrintToString(sets);
    }
  });
}

TEST(Magnets, KernelMatchesThePlainSum) {
  for (int exponent = 1; exponent <= 8; ++exponent) {
    for (const char* metric : {"magnets.metric=axes", "magnets.metric=round"}) {
      expect_plain_drifts({fmt::format("magnets.exponent={}", exponent), metric});
    }
  }
}

TEST(Magnets, WorkInWorldsThatOverflowFloats) {
  for (const char* scale :
       {"simulation.scale=1e-9", "simulation.scale=0.002", "simulation.scale=1000"}) {
    expect_plain_drifts({"magnets.exponent=8", scale});
  }
}

const std::string one_magnet = R"(
  simulation.steps = 10
  magnets = { angle = 0, speed = 1, place = [{ at = [0, 0], power = 1 }] }
  family = [{ name = "a", particles = [{ x = 30, y = 0 }, { x = 0, y = 30, power = -1 }] }])";

TEST(Magnets, LikePowersRepelUnlessPolaritySaysOtherwise) {
  EXPECT_EQ(final_particles(one_magnet).position, (Polyline{{40, 0}, {0, 20}}));
  EXPECT_EQ(final_particles(one_magnet, {"magnets.polarity=attract"}).position,
            (Polyline{{20, 0}, {0, 20}}));
  EXPECT_EQ(final_particles(one_magnet, {"magnets.polarity=repel"}).position,
            (Polyline{{40, 0}, {0, 40}}));
}

TEST(Magnets, EachFlipReversesThem) {
  EXPECT_EQ(final_particles(one_magnet, {"magnets.flip_at=[2, 7]"}).position[0], (Point{30, 0}));
}

TEST(Magnets, NothingDriftsOnAMagnetOrWithoutPower) {
  const auto still =
      final_particles(one_magnet, {"family.a.particles=[{x=0,y=0}, {x=5,y=5,power=0}]"});
  EXPECT_EQ(still.position, (Polyline{{0, 0}, {5, 5}}));
}

TEST(Magnets, CaptureEndsEvenAFastParticleOnItsCircle) {
  const auto caught = final_particles(one_magnet, {"magnets.capture=2", "magnets.speed=50"});
  EXPECT_LT(distance(caught.position[1], {0, 2}), 1e-12);
  EXPECT_EQ(caught.life, (std::vector{Life::alive, Life::ended}));
}

TEST(Magnets, HaloThinsOutRoundWhereAnOrbitEnds) {
  const auto rings = strokes_of(one_magnet, {"family.a.mark=none", "magnets.halo=10",
                                             "magnets.place[0].orbit={center=[20,0], period=40}"});
  const Point quarter_lap{148.5 + 20, 105 - 20};
  std::array<double, 2> ink_per_area{};
  for (const Polyline& ring : rings) {
    const double radius = distance(ring.front(), quarter_lap);
    for (const Point p : ring) ASSERT_NEAR(distance(p, quarter_lap), radius, 1e-9);
    ASSERT_LE(radius, 10 + 1e-9);
    ink_per_area.at(radius < 5 ? 0 : 1) += length(ring) / (radius < 5 ? 25 : 75);
  }
  EXPECT_GT(ink_per_area[1], 0);
  EXPECT_GT(ink_per_area[0], 2 * ink_per_area[1]);
}

TEST(Magnets, ScatteredOnesLieOnTheCanvasAndWanderAtTheirSpeed) {
  const Recipe recipe =
      pinned(recipe_of("page.shape = 'circle'\nmagnets = { count = 50, wander = 0.25 }"));
  const Magnets magnets = *recipe.scenes[0].forces.magnets;
  ASSERT_EQ(magnets.place.size(), 50);
  for (const PlacedMagnet& magnet : magnets.place) {
    EXPECT_LT(length(fixed(magnet.at)), 90);
    EXPECT_NEAR(length(fixed(magnet.velocity.value_or(RandomPoint{}))), 0.25, 1e-12);
  }
}

}  // namespace
}  // namespace inkfield
