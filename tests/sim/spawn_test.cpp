#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/scenes.h"

namespace inkfield {
namespace {

const std::string family = "[magnets]\n[[family]]\nname = 'a'\ncount = 4000\n";

Polyline spawned(const std::string& spawn, int count = 4000) {
  return first_particles(family,
                         {"family.a.spawn=" + spawn, "family.a.count=" + std::to_string(count)})
      .position;
}

double share(const Polyline& points, const auto& test) {
  return static_cast<double>(std::ranges::count_if(points, test)) /
         static_cast<double>(points.size());
}

double closest_pair(const Polyline& points) {
  double closest = infinity;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) closest = std::min(closest, distance(points[i], points[j]));
  }
  return closest;
}

TEST(Spawn, AreasAreFilledUniformly) {
  for (const std::string layout : {"layout='random'}", "layout='even'}"}) {
    const auto disc = spawned("{shape='disc', center=[5, -7], radius=20, " + layout);
    EXPECT_EQ(share(disc, [](Point p) { return distance(p, {5, -7}) <= 20; }), 1);
    EXPECT_NEAR(share(disc, [](Point p) { return distance(p, {5, -7}) < 10; }), 0.25, 0.025);
    EXPECT_NEAR(share(disc, [](Point p) { return p.x > 5 && p.y > -7; }), 0.25, 0.025);

    const auto rect = spawned("{shape='rect', center=[10, 0], size=[80, 10], " + layout);
    EXPECT_EQ(share(rect, [](Point p) { return Box{{-30, -5}, {50, 5}}.contains(p); }), 1);
    EXPECT_NEAR(share(rect, [](Point p) { return p.x > 30 && p.y < 0; }), 0.125, 0.02);

    const Box canvas = bounds(spawned("{" + layout));
    EXPECT_LT(distance(canvas.low, {-133.5, -90}) + distance(canvas.high, {133.5, 90}), 1);
  }
}

TEST(Spawn, EvenAreasKeepParticlesApart) {
  const double spacing = std::sqrt(267.0 * 180 / 1000);
  EXPECT_GT(closest_pair(spawned("{layout='even'}", 1000)), 0.45 * spacing);
  EXPECT_LT(closest_pair(spawned("{layout='random'}", 1000)), 0.1 * spacing);
}

TEST(Spawn, EvenRingsAndLinesTakeEqualSteps) {
  EXPECT_EQ(spawned("{shape='ring', layout='even', radius=2, center=[1, 0]}", 4),
            (Polyline{{3, 0}, {1, 2}, {-1, 0}, {1, -2}}));
  const auto line = spawned("{shape='line', layout='even', from=[0, 8], to=[8, 0]}", 5);
  for (std::size_t i = 0; i < 5; ++i) {
    EXPECT_LT(distance(line[i], mix({0, 8}, {8, 0}, static_cast<double>(i) / 4)), 1e-12);
  }
}

TEST(Spawn, RandomRingsLinesAndPointsStayOnTheirShape) {
  const auto ring = spawned("{shape='ring', radius={min=10, max=50}}");
  EXPECT_EQ(share(ring, [&](Point p) { return std::abs(length(p) - length(ring[0])) < 1e-9; }), 1);
  EXPECT_NEAR(share(ring, [](Point p) { return p.x < 0; }), 0.5, 0.03);
  const auto line = spawned("{shape='line', from=[0, 3], to=[10, 3]}");
  EXPECT_NEAR(share(line, [](Point p) { return p.y == 3 && p.x >= 0 && p.x < 3; }), 0.3, 0.03);
  EXPECT_EQ(spawned("{shape='point', center=[4, 5]}", 2), (Polyline{{4, 5}, {4, 5}}));
}

TEST(Spawn, FalloffIsADensityOfParticlesForEachArea) {
  // With density 1 - r, the share within r is 3 r^2 - 2 r^3 in an area and 2 r - r^2 on a line.
  const auto inner = [](Point p) { return length(p) < 20; };
  for (const std::string layout : {"layout='random'}", "layout='even'}"}) {
    EXPECT_NEAR(
        share(spawned("{shape='disc', radius=40, falloff=[[0, 1], [1, 0]], " + layout), inner), 0.5,
        0.03);
    EXPECT_NEAR(
        share(spawned(
                  "{shape='line', from=[-40, 0], to=[40, 0], falloff={density=[[0, 1], [1, 0]]}, " +
                  layout),
              inner),
        0.75, 0.03);
  }
}

TEST(Spawn, HeadingCountsFromXOrFromTheRadius) {
  Sets sets{"family.a.spawn={shape='ring', layout='even'}", "family.a.count=2", "family.a.speed=2",
            "family.a.heading=90"};
  EXPECT_EQ(first_particles(family, sets).velocity, (Polyline{{0, 2}, {0, 2}}));
  sets.insert(sets.end(), {"family.a.heading_from=radius", "family.a.velocity=[1, 0]"});
  EXPECT_EQ(first_particles(family, sets).velocity, (Polyline{{1, 2}, {1, -2}}));
}

TEST(Spawn, UniformRangesVaryEachParticle) {
  const auto velocities = first_particles(family, {"family.a.speed={min=1, max=3}"}).velocity;
  EXPECT_EQ(share(velocities, [](Point v) { return length(v) >= 1 && length(v) <= 3; }), 1);
  EXPECT_NEAR(share(velocities, [](Point v) { return length(v) < 1.5 && v.y > 0; }), 0.125, 0.02);
}

}  // namespace
}  // namespace inkfield
