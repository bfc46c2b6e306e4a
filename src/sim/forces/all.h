#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/forces/curve_force.h"
#include "sim/forces/force.h"
#include "sim/forces/magnets.h"

namespace inkfield {

/// A force is on if its table is there.
struct Forces {
  std::optional<CurveForce> curve_force;
  std::optional<Magnets> magnets;
};

/// Forces add up in this order, and the first that is on brings the families if the config has
/// none.
void describe(auto& table, Forces& f) {
  table.key("curve_force", f.curve_force, anything, "families that attract and repel each other");
  table.key("magnets", f.magnets, anything, "particles that drift round magnets");
}

[[nodiscard]] bool any_is_on(Forces forces);
[[nodiscard]] std::vector<std::string> force_names();

[[nodiscard]] std::vector<std::unique_ptr<Force>> make_forces(Forces forces, const World& world);

/// Needs a force to be on. `canvas` is in mm.
[[nodiscard]] Cast own_cast(Forces forces, const Canvas& canvas);

/// Writes into the settings what the seed would have chosen. They then give the same picture.
void pin(Forces& forces, const World& world);

}  // namespace inkfield
