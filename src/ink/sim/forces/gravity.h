#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/limits.h"
#include "sim/forces/force.h"

namespace inkfield {

enum class GravityMethod : std::uint8_t { automatic, direct, grid, tree };
constexpr auto names(GravityMethod /*tag*/) { return std::array{"auto", "direct", "grid", "tree"}; }

enum class Preset : std::uint8_t { solar, binary, cluster, collision };
constexpr auto names(Preset /*tag*/) {
  return std::array{"solar", "binary", "cluster", "collision"};
}

struct Gravity {
  FamilyNames families;
  std::optional<Preset> preset;  // with count, it turns into families as the config is loaded
  std::optional<int> count;
  double constant = 1;
  double softening = 0.01;
  GravityMethod method = GravityMethod::automatic;
  double theta = 0.5;
};

/// Declares the keys that a JSON request shares with the table.
void describe_law(auto& table, Gravity& g) {
  table.key("preset", g.preset, anything.prominent(),
            "stands in for the families; cluster, if there are none");
  table.key("count", g.count, between(2, limits::particles).useful(2, 2000).prominent(),
            "bodies in the preset; 64 if unset");
  table.key("G", g.constant, anything.useful(0, 5).prominent(), "the gravitational constant");
  table.key("softening", g.softening, at_least(0).useful(0, 5).prominent(),
            "the distance within which the pull levels off");
  table.key("method", g.method, anything, "auto is direct up to 4,096 bodies, and tree above");
  const bool may_use_tree = g.method == GravityMethod::automatic || g.method == GravityMethod::tree;
  table.key("theta", g.theta, between(0, 2).only(may_use_tree, "to the tree"),
            "the tree's opening angle: smaller is truer and slower");
}

void describe(auto& table, Gravity& g) {
  describe_families(table, g.families);
  describe_law(table, g);
}

void check_against(const Gravity& gravity, std::span<const Family> families,
                   const SimulationSettings& simulation);

[[nodiscard]] std::unique_ptr<Force> make_force(const Gravity& gravity, const World& world);
/// The families of the chosen preset, or of the cluster preset if none is chosen.
[[nodiscard]] DefaultFamilies default_families(const Gravity& gravity, const Canvas& canvas);

}  // namespace inkfield
