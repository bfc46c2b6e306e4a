#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/keys.h"
#include "core/limits.h"
#include "random/distribution.h"
#include "ribbon/style.h"
#include "sim/spawn_shape.h"

namespace inkfield {

struct ListedParticle {
  Distribution x;
  Distribution y;
  Distribution vx;
  Distribution vy;
  std::optional<Distribution> mass;
  std::optional<Distribution> power;
};

void describe(auto& table, ListedParticle& p) {
  table.key("x", p.x, anything.required(), "to the right of the canvas's centre");
  table.key("y", p.y, anything.required(), "below the canvas's centre");
  table.key("vx", p.vx, anything, "first velocity");
  table.key("vy", p.vy, anything, "first velocity");
  table.key("mass", p.mass, at_least(0).useful(0, 10), "the family's, if unset");
  table.key("power", p.power, anything.useful(-3, 3), "the family's, if unset");
}

enum class HeadingFrom : std::uint8_t { x, radius };
constexpr auto names(HeadingFrom /*tag*/) { return std::array{"x", "radius"}; }

enum class SpeedFrom : std::uint8_t { units, orbit };
constexpr auto names(SpeedFrom /*tag*/) { return std::array{"units", "orbit"}; }

enum class Mark : std::uint8_t { trail, circle, dot, none, ribbon };
constexpr auto names(Mark /*tag*/) {
  return std::array{"trail", "circle", "dot", "none", "ribbon"};
}

struct Family {
  std::string name;
  NameChoice pen;
  std::vector<ListedParticle> particles;
  int count = 500;
  Spawn spawn;
  std::optional<Distribution> z;
  Distribution speed;
  SpeedFrom speed_from = SpeedFrom::units;
  Distribution heading = Uniform{0, 360};  // degrees
  HeadingFrom heading_from = HeadingFrom::x;
  RandomPoint velocity;
  Distribution birth;  // steps
  Distribution lifetime = infinity;
  Distribution power = 1.0;
  Distribution mass = 1.0;
  Distribution turn;  // degrees for each unit of time
  Distribution damping;
  Distribution max_speed = infinity;
  Mark mark = Mark::trail;
  Distribution size = 1.0;
  Distribution width = 4.0;  // mm
  BandStyle band;
  Distribution every = 10.0;
  Distribution fade = 1.0;
  double dash = 2;  // mm
  std::optional<ShapeNames> inside;
  std::optional<ShapeNames> outside;
  double clearance = 0;  // mm
  Hiding hiding;

  [[nodiscard]] std::size_t population() const {
    return particles.empty() ? static_cast<std::size_t>(count) : particles.size();
  }
};

/// Whether its marks are areas, to be laid and filled once the simulation has run.
inline bool draws_bands(const Family& family) {
  return family.mark == Mark::ribbon ||
         (family.mark == Mark::circle && (family.band.fill || family.band.pack));
}

void describe_launch(auto& table, Family& f) {
  const auto spawned = [&](Allowed allowed) {
    return allowed.only(f.particles.empty(), "when no particles are listed");
  };
  table.key("count", f.count, spawned(between(1, limits::particles)).useful(1, 4000).prominent(),
            "how many particles");
  table.key("spawn", f.spawn, spawned(anything.in_line()).prominent(), "where they start");
  table.key("z", f.z, anything.at_birth().useful(-50, 50),
            "how high they start, in a field of three formulas; if unset, 0");
  table.key("speed", f.speed, spawned(at_least(0).at_birth()).useful(0, 3).prominent(), "at birth");
  table.key("speed_from", f.speed_from, spawned(anything),
            "with orbit, a speed of 1 is the one that circles the spawn shape's centre");
  table.key("heading", f.heading, spawned(anything.at_birth()).useful(0, 360),
            "at birth, in degrees; if unset, any, or 0 when it counts from the radius");
  table.key("heading_from", f.heading_from, spawned(anything),
            "with radius, a heading of 0 is outward and 90 is tangential");
  table.key("velocity", f.velocity, anything.at_birth().useful(-2, 2),
            "added to every first velocity");
}

void describe(auto& table, Family& f) {
  table.key("name", f.name, anything.required(), "what rules and forces call it");
  table.key("pen", f.pen, name_of(Refers::pen).for_life().prominent(),
            "if unset, the pen of the same name, or else the pens in turn");
  table.key("particles", f.particles, anything.in_line(), "listed one by one, instead of spawned");
  describe_launch(table, f);
  table.key("birth", f.birth, at_least(0).at_birth().useful(0, 1000),
            "steps before it appears, warm-up included");
  table.key("lifetime", f.lifetime, at_least(0).or_infinite().at_birth().useful(1, 2000),
            "in steps");
  table.key("power", f.power, anything.for_life().useful(-3, 3),
            "magnets of the same sign repel it");
  table.key("mass", f.mass, at_least(0).for_life().useful(0, 10), "how hard its gravity pulls");
  table.key("turn", f.turn, anything.for_life().useful(-3, 3),
            "degrees that its velocity turns per unit of time");
  table.key("damping", f.damping, at_least(0).for_life().useful(0, 0.5),
            "share of speed lost per unit of time");
  table.key("max_speed", f.max_speed, at_least(0).or_infinite().for_life().useful(0, 5),
            "its top speed");
  table.key("mark", f.mark, anything.prominent(), "what it draws");
  const bool stamps = f.mark == Mark::circle || f.mark == Mark::dot;
  table.key("size", f.size,
            at_least(0)
                .for_life()
                .only(f.mark == Mark::circle, "to circle marks")
                .useful(0, 10)
                .prominent(),
            "the circles' radius");
  const bool is_ribbon = f.mark == Mark::ribbon;
  table.key("width", f.width,
            between(0, 1000)
                .length()
                .for_life()
                .only(is_ribbon, "to ribbons")
                .useful(0.3, 30)
                .prominent(),
            "of a ribbon's ink");
  describe_bands(table, f.band, is_ribbon, f.mark == Mark::circle);
  table.key(
      "every", f.every,
      at_least(1).at_birth().only(stamps, "to circle and dot marks").useful(1, 60).prominent(),
      "steps between marks");
  table.key("fade", f.fade,
            between(0, 1).for_life().only(!is_ribbon, "to trails, circles and dots"),
            "the share of its trail or marks that is inked");
  table.key("dash", f.dash,
            between(0.1, 1000).length().only(f.mark == Mark::trail, "to trails").useful(0.5, 10),
            "a dash and its gap together, where a trail fades");
  table.key("inside", f.inside, name_of(Refers::shape), "its ink falls only within these shapes");
  table.key("outside", f.outside, name_of(Refers::shape),
            "its ink falls only outside these shapes");
  table.key(
      "clearance", f.clearance,
      between(0, 100).length().only(f.inside || f.outside, "with inside or outside").useful(0, 10),
      "how far its lines keep from those shapes' outlines");
  describe_hiding(table, f.hiding,
                  "clean paper round its ink, in the families before it; a ribbon also hides the "
                  "ribbons before it",
                  !draws_bands(f));
}

}  // namespace inkfield
