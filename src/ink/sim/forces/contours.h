#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "sim/forces/force.h"

namespace inkfield {

enum class Way : std::uint8_t { clockwise, anticlockwise, either };
constexpr auto names(Way /*tag*/) { return std::array{"clockwise", "anticlockwise", "either"}; }

struct Contours {
  FamilyNames families;
  ShapeNames of;
  double reach = 12;
  double strength = 1;
  Way way = Way::clockwise;
  double speed = 0;
};

/// The speed of contours that give none, and have no other force to steer.
constexpr double lone_contour_speed = 0.3;

void describe(auto& table, Contours& c) {
  describe_families(table, c.families);
  table.key("of", c.of, name_of(Refers::simulated_shape).required(), "the shapes to wrap round");
  table.key("reach", c.reach, above(0).useful(1, 60).prominent(),
            "how far from the outline trails feel it, on both sides");
  table.key("strength", c.strength, between(0, 1).prominent(),
            "at 1, trails on the outline run wholly along it");
  table.key("way", c.way, anything.prominent(),
            "that drift goes round; with either, it parts like a stream round a stone");
  table.key("speed", c.speed, at_least(0).useful(0, 2),
            "of a drift of its own along the outline; 0.3 if it is the only force");
}

[[nodiscard]] std::unique_ptr<Force> make_force(const Contours& contours, const World& world);
[[nodiscard]] DefaultFamilies default_families(const Contours& contours, const Canvas& canvas);

}  // namespace inkfield
