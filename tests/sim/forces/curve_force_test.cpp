#include <gtest/gtest.h>

#include <cmath>

#include "core/text.h"
#include "sim/forces/curve_force.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

double plain_curve(const Rule& rule, bool smooth, double t) {
  const Curve keys = curve_of(rule);
  if (t <= keys.front().at) return keys.front().value;
  for (std::size_t k = 1; k < keys.size(); ++k) {
    if (t > keys[k].at) continue;
    double s = (t - keys[k - 1].at) / (keys[k].at - keys[k - 1].at);
    if (smooth) s = 3 * s * s - 2 * s * s * s;
    return keys[k - 1].value * (1 - s) + keys[k].value * s;
  }
  return keys.back().value;
}

struct PlainPull {
  Point sum;
  double slack = 1e-5;  // what floats may cost, with a whole term for a pair on a range's very end
};

/// All pairs, in doubles, at a strength of 1.
PlainPull plain_pull(const Recipe& recipe, const std::vector<Rule>& rules,
                     const Particles& particles, std::size_t i) {
  const bool smooth = recipe.scenes[0].forces.curve_force &&
                      recipe.scenes[0].forces.curve_force->interpolation == Interpolation::smooth;
  PlainPull pull;
  for (const Rule& rule : rules) {
    if (rule.on != recipe.scenes[0].families[particles.family[i]].name) continue;
    const double low = fixed(rule.min_distance.value_or(0.0));
    const double high = fixed(rule.max_distance.value_or(0.0));
    const Range from = particles.families[index_of(rule.from, names_in(recipe.scenes[0].families))];
    for (std::size_t j = from.begin; j < from.end; ++j) {
      Point offset = particles.position[j] - particles.position[i];
      if (recipe.scenes[0].simulation.edges == Edges::wrap) offset = round_the_torus(offset);
      const double d = length(offset);
      if (std::abs(d - low) < 1e-4 || std::abs(d - high) < 1e-4) pull.slack += i == j ? 0 : 1;
      if (d < std::max(low, 1e-4) || d > high) continue;
      pull.sum += offset * (plain_curve(rule, smooth, (d - low) / (high - low)) / d);
      pull.slack += 1e-4 + 1e-4 / d;
    }
  }
  return pull;
}

const std::string mingled = R"(
  [curve_force]
  strength = 1
  same_family = true
  max_distance = { min = 6, max = 30 }
  rule = [{ on = "a", from = "b", curve = [[0.2, 1], [0.3, -1], [0.7, 0.5]] }]
  [[family]]
  name = "a"
  count = 500
  [[family]]
  name = "b"
  count = 301
  spawn = { shape = "disc", radius = 40, center = [120, 80] }
  [[family]]
  name = "c"
  count = 3)";

TEST(CurveForce, GridMatchesAllPairs) {
  const std::vector<Sets> variants{
      {},
      {"simulation.edges=wrap"},
      {"simulation.edges=wrap", "curve_force.max_distance={min=85, max=200}"},
      {"curve_force.interpolation=linear", "curve_force.keys=8"},
      {"family.a.spawn={shape='line', from=[-900, 70], to=[900, 70]}", "curve_force.keys=2"},
      {"family.c.spawn={shape='point', center=[1e12, -1e50]}",
       "family.a.spawn={shape='point', center=[120, 80]}"}};
  for (const Sets& sets : variants) {
    const Recipe recipe = pinned(recipe_of(mingled, sets));
    const auto rules = recipe.scenes[0].forces.curve_force->rules;
    on_every_target([&] {
      const auto [particles, rates] = first_rates(recipe);
      double largest = 0;
      for (std::size_t i = 0; i < particles.count(); ++i) {
        const auto [sum, slack] = plain_pull(recipe, rules, particles, i);
        ASSERT_LT(distance(rates.acceleration[i], sum), slack) << i << testing::PrintToString(sets);
        largest = std::max(largest, length(sum));
      }
      EXPECT_GT(largest, 3);
    });
  }
}

TEST(CurveForce, RandomRulesFillTheGaps) {
  const auto rules = [](const Sets& sets) {
    return pinned(recipe_of(mingled, sets)).scenes[0].forces.curve_force->rules;
  };
  EXPECT_EQ(rules({}).size(), 9);
  EXPECT_EQ(rules({"curve_force.same_family=false"}).size(), 6);
  EXPECT_EQ(rules({"curve_force.random=false"}).size(), 1);
  const Curve random = curve_of(rules({}).front());
  ASSERT_EQ(random.size(), 5);
  for (std::size_t k = 0; k < 5; ++k) {
    EXPECT_EQ(random[k].at, static_cast<double>(k) / 4);
    EXPECT_LT(std::abs(random[k].value), 1);
  }
}

TEST(CurveForce, MovesOnlyTheFamiliesItNames) {
  const auto [particles, rates] = first_rates(recipe_of(mingled, {"curve_force.families=['b']"}));
  for (std::size_t i = 0; i < particles.count(); ++i) {
    EXPECT_EQ(rates.acceleration[i] != Point{}, particles.family[i] == 1) << i;
  }
}

}  // namespace
}  // namespace inkfield
