#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "random/noise.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

const std::string crowd = "[magnets]\n[[family]]\nname = 'a'\ncount = 20000\n";

std::vector<double> draws(const std::string& distribution, const std::string& spawn = "{}") {
  return first_particles(crowd, {"family.a.power=" + distribution, "family.a.spawn=" + spawn})
      .power;
}

/// The Kolmogorov-Smirnov statistic, scaled so that a true sample exceeds 1.95 once in a thousand.
double misfit(std::vector<double> values, const std::function<double(double)>& cumulative) {
  std::ranges::sort(values);
  const auto n = static_cast<double>(values.size());
  double worst = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    worst = std::max(
        worst, std::abs(cumulative(values[i]) - (static_cast<double>(i) + 0.5) / n) + 0.5 / n);
  }
  return worst * std::sqrt(n);
}

TEST(Distributions, FitTheirCumulativeCurves) {
  const std::vector<std::pair<std::string, std::function<double(double)>>> forms{
      {"{min=1, max=3}", [](double x) { return (x - 1) / 2; }},
      {"{min=1, max=100, log=true}", [](double x) { return std::log10(x) / 2; }},
      {"{min=0, max=1, bias=0.5}", [](double x) { return x * x * x; }},
      {"{min=0, max=1, bias=-0.5}", [](double x) { return 1 - std::pow(1 - x, 3); }},
      {"{mean=2, deviation=0.5}",
       [](double x) { return std::erfc((2 - x) * std::numbers::sqrt2) / 2; }},
      {"{density=[[0, 1], [2, 5], [3, 0]]}",
       [](double x) { return (x < 2 ? x + x * x : 8.5 - 2.5 * (3 - x) * (3 - x)) / 8.5; }},
      {"{density=[[0, 0], [1, 0], [2, 4], [3, 4]]}",
       [](double x) { return (x < 2 ? 2 * (x - 1) * (x - 1) : 4 * x - 6) / 6; }},
      {"{by='x', curve=[[0, 5], [1, 7]]}", [](double x) { return (x - 5) / 2; }},
      {"{by='index', curve=[[0, 0], [0.5, 1], [1, 0]]}", [](double x) { return x; }},
  };
  for (const auto& [form, cumulative] : forms)
    EXPECT_LT(misfit(draws(form), cumulative), 1.95) << form;
  EXPECT_LT(misfit(draws("{by='radius', curve=[[0, 0], [1, 1]]}", "{shape='disc'}"),
                   [](double r) { return r * r; }),
            1.95);
  EXPECT_GT(misfit(draws("{min=1, max=3, bias=0.05}"), forms[0].second), 1.95)
      << "the test must be able to fail";
}

TEST(Distributions, ChoicesFollowTheirWeights) {
  const auto values = draws("{values=[0.5, 9, 1, 1.3], weights=[4, 0, 3, 2]}");
  double chi_squared = 0;
  for (const auto& [value, weight] : {std::pair{0.5, 4}, {1.0, 3}, {1.3, 2}}) {
    const double expected = 20000.0 * weight / 9;
    chi_squared +=
        std::pow(static_cast<double>(std::ranges::count(values, value)) - expected, 2) / expected;
  }
  EXPECT_LT(chi_squared, 13.8);  // once in a thousand, at two degrees of freedom
  EXPECT_EQ(std::ranges::count(values, 9), 0);

  const auto pens = first_particles(crowd, {"pen=[{name='x'}, {name='y'}]",
                                            "family.a.pen={values=['y', 'x'], weights=[1, 3]}"})
                        .pen;
  EXPECT_NEAR(static_cast<double>(std::ranges::count(pens, 1)), 5000, 200);
}

TEST(Distributions, ClampPilesUpAtTheEnds) {
  const auto values = draws("{min=0, max=10, clamp=[1, 8]}");
  EXPECT_NEAR(static_cast<double>(std::ranges::count(values, 1)), 2000, 140);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(values, 8)), 4000, 190);
  EXPECT_EQ(std::ranges::min(first_particles(crowd, {"family.a.mass={mean=1, deviation=1}"}).mass),
            0);
}

TEST(Distributions, HoldRepeatsTheValueBefore) {
  auto values = draws("{min=0, max=1, hold=0.9}");
  values.erase(std::unique(values.begin(), values.end()), values.end());
  EXPECT_NEAR(static_cast<double>(values.size()), 2000, 140);
  EXPECT_LT(misfit(values, [](double x) { return x; }), 1.95);
}

TEST(Distributions, ByReadsThePlaceOfBirth) {
  const auto p =
      first_particles(crowd, {"family.a.power={by='y', curve=[[0, -90], [1, 90]]}",
                              "family.a.mass={by='noise', curve=[[0, 0], [1, 1]], wavelength=20}"});
  for (std::size_t i = 0; i < p.count(); ++i) {
    ASSERT_NEAR(p.power[i], p.position[i].y, 1e-9);
    if (distance(p.position[i], p.position[0]) < 1.5) {
      EXPECT_NEAR(p.mass[i], p.mass[0], 0.2);
    }
  }
  EXPECT_LT(misfit(p.mass, [](double x) { return x; }) / std::sqrt(20000), 0.12);
}

TEST(Noise, SlopeIsThatOfItsValue) {
  const Noise noise(Stream(3));
  constexpr double h = 1e-6;
  for (int i = -50; i < 50; ++i) {
    const Point p{i * 0.173, i * -0.311};
    const auto here = noise.at(p, i * 0.07);
    EXPECT_NEAR(here.slope.x, (noise.at(p + Point{h, 0}, i * 0.07).value - here.value) / h, 1e-4);
    EXPECT_NEAR(here.slope.y, (noise.at(p + Point{0, h}, i * 0.07).value - here.value) / h, 1e-4);
  }
  EXPECT_NE(noise.at({}, 0).value, noise.at({}, 0.5).value);
  EXPECT_NE(noise.at({}, 0).value, Noise(Stream(4)).at({}, 0).value);
}

TEST(Randomness, NoChangeDisturbsAnotherDraw) {
  const std::string head = "pen = [{ name = 'x' }, { name = 'y' }]\n[magnets]\n";
  const std::string family = R"(
    [[family]]
    name = "a"
    pen = "x"
    count = 50
    spawn = { shape = "disc", radius = { min = 30, max = 60 }, falloff = [[0, 1], [1, 0]] }
    speed = { min = 0, max = 0.1 }
    power = { values = [-1, 1], hold = 0.5 }
    lifetime = { mean = 60, deviation = 9 }
    turn = { density = [[-2, 1], [2, 3]] }
    fade = { by = "noise", curve = [[0, 0.5], [1, 1]] }
  )";
  const auto original = strokes_of(head + family);
  const auto holds_original = [&](const std::vector<Polyline>& strokes) {
    return std::ranges::all_of(
        original, [&](const Polyline& s) { return std::ranges::count(strokes, s) == 1; });
  };
  ASSERT_GT(original.size(), 50);
  EXPECT_TRUE(holds_original(strokes_of(head + family, {"family.a.count=80"})));
  EXPECT_TRUE(holds_original(strokes_of(head + "[[family]]\nname = 'new'\ncount = 9\n" + family)));
  EXPECT_TRUE(holds_original(strokes_of(head + family, {"family.a.pen={values=['x', 'y']}"})));
  EXPECT_FALSE(holds_original(strokes_of(head + family, {"seed=2"})));
}

}  // namespace
}  // namespace inkfield
