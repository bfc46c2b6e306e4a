#pragma once

#include <memory>

#include "sim/forces/force.h"

namespace inkfield {

struct Wind {
  FamilyNames families;
  Point acceleration;
  double turbulence = 0;
  double wavelength = 80;
  double period = 4000;
};

/// The turbulence of a table that gives neither it nor an acceleration.
constexpr double default_turbulence = 0.04;

void describe(auto& table, Wind& w) {
  describe_families(table, w.families);
  table.key("acceleration", w.acceleration, anything.useful(-0.05, 0.05).prominent(),
            "the same everywhere");
  table.key("turbulence", w.turbulence, anything.useful(0, 0.2).prominent(),
            "about the acceleration in an eddy; 0.04 if neither this nor acceleration is given");
  const Allowed eddies =
      above(0).only(w.turbulence != 0 || w.acceleration == Point{}, "with turbulence");
  table.key("wavelength", w.wavelength, eddies.useful(10, 300).prominent(),
            "the size of the eddies");
  table.key("period", w.period, eddies.or_infinite().useful(100, 10000),
            "the time in which they change; inf holds them still");
}

[[nodiscard]] std::unique_ptr<Force> make_force(const Wind& wind, const World& world);
[[nodiscard]] DefaultFamilies default_families(const Wind& wind, const Canvas& canvas);

}  // namespace inkfield
