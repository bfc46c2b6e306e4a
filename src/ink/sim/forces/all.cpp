#include "sim/forces/all.h"

#include "sim/forces/keys.h"

namespace inkfield {
namespace {

/// Walks the rows of `describe`, and hands each force that is on to `visit`.
template <class Visit>
struct EachForce {
  Visit visit;

  template <class Settings>
  void key(std::string_view /*name*/, std::optional<Settings>& force, const auto&... /*unused*/) {
    if (force) visit(*force);
  }
  template <class Settings>
  void key(std::string_view /*name*/, std::vector<Settings>& force, const auto&... /*unused*/) {
    if (!force.empty()) visit(force);
  }
};

void each_force(Forces& forces, auto visit) {
  EachForce<decltype(visit)> walker{visit};
  describe(walker, forces);
}

struct NameList {
  std::vector<std::string> all;
  void key(std::string_view name, const auto&... /*unused*/) { all.emplace_back(name); }
};

}  // namespace

bool any_is_on(Forces forces) {
  bool any = false;
  each_force(forces, [&](const auto& /*force*/) { any = true; });
  return any;
}

bool has_own_motion(Forces forces) {
  forces.obstacles.clear();
  forces.contours.reset();
  return any_is_on(forces);
}

bool moves_in_space(const Forces& forces) {
  return forces.field && forces.field->space_drift() != nullptr;
}

std::vector<std::string> force_names() {
  NameList list;
  Forces forces;
  describe(list, forces);
  return list.all;
}

std::vector<std::unique_ptr<Force>> make_forces(Forces forces, const World& world) {
  pin(forces, world);
  std::vector<std::unique_ptr<Force>> made;
  each_force(forces, [&](const auto& force) { made.push_back(make_force(force, world)); });
  return made;
}

DefaultFamilies default_families(Forces forces, const Canvas& canvas) {
  DefaultFamilies defaults;
  if (forces.gravity && (forces.gravity->preset || forces.gravity->count))
    defaults = default_families(*forces.gravity, canvas);
  each_force(forces, [&](const auto& force) {
    if (defaults.families.empty()) defaults = default_families(force, canvas);
  });
  for (Family& family : defaults.families) {
    // A flock cannot steer without a top speed.
    if (forces.flock && support(family.max_speed).low == infinity) family.max_speed = 0.5;
  }
  return defaults;
}

void check_against(Forces forces, std::span<const Family> families,
                   const SimulationSettings& simulation) {
  each_force(forces, [&](const auto& force) {
    if constexpr (requires { check_against(force, families, simulation); })
      check_against(force, families, simulation);
  });
}

void pin(Forces& forces, const World& world) {
  each_force(forces, [&](auto& force) {
    if constexpr (requires { pin(force, world); }) pin(force, world);
  });
}

namespace {

struct ForceSwitch {
  std::string_view wanted;

  template <class T>
  void key(std::string_view name, T& force, const Allowed& /*allowed*/,
           std::string_view /*help*/) const {
    if (name == wanted) force = T{};
  }
};

}  // namespace

void switch_off(Forces& forces, std::string_view name) {
  ForceSwitch table{name};
  describe(table, forces);
}

}  // namespace inkfield
