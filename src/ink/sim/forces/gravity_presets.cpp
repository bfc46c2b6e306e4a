// Each preset is about 0.4 units across and turns in a few units of time. At that size the default
// softening of 0.01 rounds off close passes, and a time step of 0.01 follows them.

#include <algorithm>

#include "sim/forces/gravity.h"

namespace inkfield {
namespace {

constexpr double radius = 0.2;
constexpr double mass = 0.008;  // an orbit at `radius` then takes a time of 2 pi

Family orbiting(std::string name, int count, double total_mass, SpawnShape shape, double reach) {
  Family family;
  family.name = std::move(name);
  family.count = count;
  family.mass = total_mass / std::max(count, 1);
  family.spawn.shape = shape;
  family.spawn.layout = Layout::even;
  family.spawn.radius = reach;
  family.speed = 1.0;
  family.speed_from = SpeedFrom::orbit;
  family.heading = 90.0;
  family.heading_from = HeadingFrom::radius;
  return family;
}

/// One draw that the whole family shares, so that the seed changes the figure and not its
/// smoothness.
Distribution shared(Uniform range) {
  Distribution distribution = range;
  distribution.hold = 1;
  return distribution;
}

std::vector<Family> solar(int count) {
  Family sun;
  sun.name = "sun";
  sun.particles.emplace_back();
  sun.mass = mass;
  sun.mark = Mark::circle;
  sun.size = Lookup{Trait::age, {{0, 0}, {1, 0.11 * radius}}};
  sun.every = 20.0;
  Family planets = orbiting("planets", count - 1, mass * 1e-5, SpawnShape::disc, radius);
  planets.spawn.falloff = Curve{{0.16, 0}, {0.17, 1}, {0.5, 0.5}, {1, 0.2}};
  return {sun, planets};
}

std::vector<Family> binary(int count) {
  Family stars = orbiting("stars", 2, mass, SpawnShape::ring, 0);
  stars.spawn.radius = Uniform{0.14 * radius, 0.19 * radius};
  if (count == 2) return {stars};
  Family debris = orbiting("debris", count - 2, mass * 1e-5, SpawnShape::ring, radius);
  debris.speed = shared({0.8, 0.88});
  return {stars, debris};
}

std::vector<Family> cluster(int count) {
  Family stars = orbiting("stars", count, mass, SpawnShape::disc, radius);
  stars.spawn.falloff = Curve{{0, 1}, {1, 0.15}};
  stars.speed = Lookup{Trait::radius, {{0, 0}, {0.4, 0.06}, {1, 0.09}}};
  stars.speed_from = SpeedFrom::units;
  stars.heading = Normal{90, 4};
  return {stars};
}

std::vector<Family> collision(int count) {
  std::vector<Family> groups;
  for (const double side : {-1.0, 1.0}) {
    const int members = side < 0 ? count / 2 : count - count / 2;
    Family group = orbiting(side < 0 ? "west" : "east", members, mass / 2, SpawnShape::ring, 0);
    group.spawn.radius = Uniform{0.55 * radius, 0.75 * radius};
    group.spawn.center = {side * 0.8 * radius, 0.0};
    group.speed = shared({0.05, 0.12});
    group.speed_from = SpeedFrom::units;
    group.velocity = {-side * 0.07, 0.0};
    groups.push_back(group);
  }
  return groups;
}

}  // namespace

DefaultFamilies default_families(const Gravity& gravity, const Canvas& canvas) {
  struct Row {
    std::vector<Family> (*families)(int count);
    int steps;
  };
  constexpr auto presets =
      std::to_array<Row>({{solar, 400}, {binary, 620}, {cluster, 230}, {collision, 330}});
  const Row& preset =
      presets.at(static_cast<std::size_t>(gravity.preset.value_or(Preset::cluster)));
  DefaultFamilies defaults{preset.families(gravity.count.value_or(64)), {}, true};
  defaults.simulation.steps = preset.steps;
  defaults.simulation.dt = 0.004;
  defaults.simulation.scale = std::round(canvas.inner_disc().radius / (1.05 * radius));
  return defaults;
}

}  // namespace inkfield
