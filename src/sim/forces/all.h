#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/forces/contours.h"
#include "sim/forces/curve_force.h"
#include "sim/forces/flock.h"
#include "sim/forces/force.h"
#include "sim/forces/gravity.h"
#include "sim/forces/magnets.h"
#include "sim/forces/obstacles.h"
#include "sim/forces/wind.h"

namespace inkfield {

/// A force is on if its table is there.
struct Forces {
  std::optional<CurveForce> curve_force;
  std::optional<Gravity> gravity;
  std::optional<Flock> flock;
  std::optional<Magnets> magnets;
  std::optional<Wind> wind;
  Obstacles obstacles;
  std::optional<Contours> contours;
};

/// Forces add up in this order, and the first that is on brings the families if the config has
/// none.
void describe(auto& table, Forces& f) {
  table.key("curve_force", f.curve_force, anything.prominent(),
            "families that attract and repel each other");
  table.key("gravity", f.gravity, anything.prominent(), "every mass pulls every other");
  table.key("flock", f.flock, anything.prominent(), "boids, with predators and leaders");
  table.key("magnets", f.magnets, anything.prominent(), "particles that drift round magnets");
  table.key("wind", f.wind, anything.prominent(), "a steady push, and eddies");
  table.key("obstacle", f.obstacles, anything.prominent(),
            "a circle or a shape that pushes particles away and stays clean");
  table.key("contours", f.contours, anything.prominent(),
            "near a shape's outline, trails turn to run along it");
}

[[nodiscard]] bool any_is_on(Forces forces);
/// Whether a force is on that does more than steer particles round shapes and obstacles.
[[nodiscard]] bool has_own_motion(Forces forces);
[[nodiscard]] std::vector<std::string> force_names();

[[nodiscard]] std::vector<std::unique_ptr<Force>> make_forces(Forces forces, const World& world);

/// Throws KeyError if a force cannot work with these families or simulation settings.
void check_against(Forces forces, std::span<const Family> families,
                   const SimulationSettings& simulation);

/// The families for a config that lists none. At least one force must be on. `canvas` is in mm.
[[nodiscard]] DefaultFamilies default_families(Forces forces, const Canvas& canvas);

/// Writes into the settings what the seed would have chosen. They then give the same picture.
void pin(Forces& forces, const World& world);

}  // namespace inkfield
