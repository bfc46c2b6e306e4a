#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/boxed.h"
#include "sim/forces/force.h"
#include "sim/forces/obstacles.h"

namespace inkfield {

struct Contours;
struct CurveForce;
struct Flock;
struct FormulaField;
struct Gravity;
struct Magnets;
struct Wind;

/// A force is on if its table is there.
struct Forces {
  Boxed<CurveForce> curve_force;
  Boxed<Gravity> gravity;
  Boxed<Flock> flock;
  Boxed<Magnets> magnets;
  Boxed<FormulaField> field;
  Boxed<Wind> wind;
  Obstacles obstacles;
  Boxed<Contours> contours;
};

[[nodiscard]] bool any_is_on(Forces forces);
/// Whether a force is on that does more than steer particles round shapes and obstacles.
[[nodiscard]] bool has_own_motion(Forces forces);
/// Whether particles act on each other.
[[nodiscard]] inline bool acts_on_itself(const Forces& forces) {
  return forces.curve_force || forces.gravity || forces.flock;
}
/// Whether a field of three formulas carries the particles.
[[nodiscard]] bool moves_in_space(const Forces& forces);
[[nodiscard]] std::vector<std::string> force_names();
/// For one of those that is no list.
void switch_off(Forces& forces, std::string_view name);

[[nodiscard]] std::vector<std::unique_ptr<Force>> make_forces(Forces forces, const World& world);

/// Throws KeyError if a force cannot work with these families or simulation settings.
void check_against(Forces forces, std::span<const Family> families,
                   const SimulationSettings& simulation);

/// The families for a config that lists none. At least one force must be on. `canvas` is in mm.
[[nodiscard]] DefaultFamilies default_families(Forces forces, const Canvas& canvas);

/// Writes into the settings what the seed would have chosen. They then give the same picture.
void pin(Forces& forces, const World& world);

}  // namespace inkfield
