#pragma once

#include <memory>
#include <vector>

#include "random/distribution.h"
#include "sim/forces/force.h"

namespace inkfield {

struct Obstacle {
  FamilyNames families;
  std::optional<ShapeNames> shape;
  RandomPoint center;
  Distribution radius;
  Distribution reach = 15.0;
  Distribution push = 0.02;
};

void describe(auto& table, Obstacle& o) {
  describe_families(table, o.families);
  table.key("shape", o.shape, name_of(Refers::simulated_shape).prominent(), "instead of a circle");
  table.key("center", o.center, anything.only(!o.shape, "without a shape").useful(-150, 150),
            "of the circle");
  table.key("radius", o.radius,
            at_least(0).required().only(!o.shape, "without a shape").useful(1, 60).prominent(),
            "no family's ink falls within it");
  table.key("reach", o.reach, at_least(0).useful(0, 60).prominent(),
            "how far from its surface it pushes; 0 only masks");
  table.key("push", o.push, anything.useful(0, 0.2).prominent(),
            "the outward acceleration at its surface");
}

using Obstacles = std::vector<Obstacle>;

void check_against(const Obstacles& obstacles, std::span<const Family> families,
                   const SimulationSettings& simulation);
void pin(Obstacles& obstacles, const World& world);
/// Makes the force from settings that `pin` has already resolved.
[[nodiscard]] std::unique_ptr<Force> make_force(const Obstacles& obstacles, const World& world);
[[nodiscard]] DefaultFamilies default_families(const Obstacles& obstacles, const Canvas& canvas);

}  // namespace inkfield
