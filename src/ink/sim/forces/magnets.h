#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/limits.h"
#include "random/distribution.h"
#include "sim/forces/force.h"

namespace inkfield {

struct Orbit {
  RandomPoint center;
  Distribution period;
};

void describe(auto& table, Orbit& orbit) {
  table.key("center", orbit.center, anything.useful(-150, 150), "what the magnet circles");
  table.key("period", orbit.period, anything.required().useful(-3000, 3000),
            "the time of one lap: clockwise, or the other way if negative");
}
void check(const Orbit& orbit);

struct PlacedMagnet {
  RandomPoint at;
  std::optional<Distribution> power;
  std::optional<RandomPoint> velocity;
  std::optional<Orbit> orbit;
  std::optional<Distribution> capture;
  std::optional<Distribution> halo;
};

void describe(auto& table, PlacedMagnet& m) {
  table.key("at", m.at, anything.required().useful(-150, 150), "where it starts");
  table.key("power", m.power, anything.useful(-3, 3), "that of `[magnets]`, if unset");
  table.key("velocity", m.velocity, anything.useful(-0.3, 0.3), "for straight motion");
  table.key("orbit", m.orbit, anything.in_line(), "for circular motion");
  table.key("capture", m.capture, at_least(0).useful(0, 15), "that of `[magnets]`, if unset");
  table.key("halo", m.halo, at_least(0).useful(0, 40), "that of `[magnets]`, if unset");
}
void check(const PlacedMagnet& magnet);

enum class Metric : std::uint8_t { axes, round };
constexpr auto names(Metric /*tag*/) { return std::array{"axes", "round"}; }

enum class Polarity : std::uint8_t { mixed, attract, repel };
constexpr auto names(Polarity /*tag*/) { return std::array{"mixed", "attract", "repel"}; }

inline double with_polarity(double power, Polarity polarity) {
  if (polarity == Polarity::mixed) return power;
  return polarity == Polarity::attract ? -std::abs(power) : std::abs(power);
}

struct Magnets {
  FamilyNames families;
  std::vector<PlacedMagnet> place;
  int count = 8;
  Distribution wander;
  Distribution power = Choice{{-1, 1}, {}};
  Polarity polarity = Polarity::mixed;
  std::vector<int> flip_at;
  int exponent = 4;
  Metric metric = Metric::axes;
  Distribution speed = 0.3;
  Distribution angle = 90.0;  // degrees
  Distribution capture;
  Distribution halo;
  int halo_rings = 12;
  std::optional<std::string> halo_pen;
};

void describe(auto& table, Magnets& m) {
  describe_families(table, m.families);
  table.key("place", m.place, anything, "magnets listed one by one, instead of scattered");
  const auto scattered = [&](Allowed allowed) {
    return allowed.only(m.place.empty(), "when no magnets are placed");
  };
  table.key("count", m.count, scattered(between(1, limits::magnets)).useful(1, 40).prominent(),
            "how many are scattered");
  table.key("wander", m.wander, scattered(at_least(0).at_birth()).useful(0, 0.3),
            "their speed, each in a straight line of its own");
  const auto shared = [&](std::optional<Distribution> PlacedMagnet::* own, Allowed allowed) {
    const bool is_used =
        m.place.empty() ||
        std::ranges::any_of(m.place, [&](const PlacedMagnet& p) { return !(p.*own); });
    return allowed.at_birth().only(is_used, "to magnets without one of their own");
  };
  table.key("power", m.power, shared(&PlacedMagnet::power, anything).useful(-3, 3),
            "of each magnet; like signs repel");
  table.key("polarity", m.polarity, anything, "makes every magnet attract or repel every particle");
  table.key("flip_at", m.flip_at, between(0, 2 * limits::steps),
            "all magnets reverse once so many steps are done, warm-up included");
  table.key("exponent", m.exponent, between(1, 8).prominent(),
            "how fast a magnet's pull fades with distance");
  table.key("metric", m.metric, anything.prominent(),
            "axes gives squarish cells, round gives circles");
  table.key("speed", m.speed, at_least(0).useful(0.02, 2).prominent(),
            "of the drift, in units per unit of time");
  table.key("angle", m.angle, anything.useful(0, 180).prominent(),
            "90 circles the magnets, 0 runs straight to or from them, and between the two spirals");
  table.key("capture", m.capture, shared(&PlacedMagnet::capture, at_least(0)).useful(0, 15),
            "a particle ends this close to a magnet");
  table.key("halo", m.halo, shared(&PlacedMagnet::halo, at_least(0)).useful(0, 40),
            "the radius of a glow of rings round each magnet");
  table.key("halo_rings", m.halo_rings, between(1, 200).useful(1, 40),
            "how many rings make a halo");
  table.key("halo_pen", m.halo_pen, name_of(Refers::pen), "the last pen, if unset");
}
void check(const Magnets& magnets);

void pin(Magnets& magnets, const World& world);
/// Makes the force from settings that `pin` has already resolved.
[[nodiscard]] std::unique_ptr<Force> make_force(const Magnets& magnets, const World& world);
[[nodiscard]] DefaultFamilies default_families(const Magnets& magnets, const Canvas& canvas);

}  // namespace inkfield
