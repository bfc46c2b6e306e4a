#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "random/distribution.h"
#include "sim/forces/force.h"

namespace inkfield {

enum class Interpolation : std::uint8_t { smooth, linear };
constexpr auto names(Interpolation /*tag*/) { return std::array{"smooth", "linear"}; }

constexpr int most_rule_keys = 8;

struct Rule {
  std::string on;
  std::string from;
  std::optional<Distribution> min_distance;
  std::optional<Distribution> max_distance;
  std::optional<std::vector<CurveKey<Distribution>>> curve;
  std::optional<Interpolation> interpolation;
};

void describe(auto& table, Rule& rule) {
  table.key("on", rule.on, name_of(Refers::family).required(), "the family that is moved");
  table.key("from", rule.from, name_of(Refers::family).required(), "the family that moves it");
  table.key("min_distance", rule.min_distance, at_least(0).useful(0, 60),
            "that of `[curve_force]`, if unset");
  table.key("max_distance", rule.max_distance, at_least(0).useful(5, 250).prominent(),
            "that of `[curve_force]`, if unset");
  table.key(
      "curve", rule.curve, anything.useful(-1, 1).prominent(),
      "the pull from min_distance (0) to max_distance (1); positive attracts; random if unset");
  table.key("interpolation", rule.interpolation, anything, "that of `[curve_force]`, if unset");
}
void check(const Rule& rule);

struct CurveForce {
  FamilyNames families;
  double strength = 0.0001;
  bool random = true;
  bool same_family = false;
  int keys = 5;
  Distribution min_distance = Uniform{0, 2};
  Distribution max_distance = Uniform{90, 160};
  Interpolation interpolation = Interpolation::smooth;
  std::vector<Rule> rules;
};

void describe(auto& table, CurveForce& c) {
  describe_families(table, c.families);
  table.key("strength", c.strength, anything.useful(0, 0.001).prominent(),
            "the acceleration from one neighbour at a value of 1");
  table.key("random", c.random, anything, "pairs of families without a rule get a random one");
  table.key("same_family", c.same_family, anything.only(c.random, "with random").prominent(),
            "so does each family with itself");
  table.key("rule", c.rules, anything.prominent(), "fixes how one family moves another");
  const auto shared = [&](auto Rule::* own, Allowed allowed) {
    const bool is_used =
        c.random || std::ranges::any_of(c.rules, [&](const Rule& rule) { return !(rule.*own); });
    return allowed.only(is_used, "to rules without their own");
  };
  table.key("keys", c.keys, shared(&Rule::curve, between(2, most_rule_keys)),
            "values in a random curve");
  table.key("min_distance", c.min_distance, shared(&Rule::min_distance, at_least(0)).useful(0, 60),
            "where a rule starts to act");
  table.key("max_distance", c.max_distance,
            shared(&Rule::max_distance, at_least(0)).useful(5, 250).prominent(), "where it stops");
  table.key("interpolation", c.interpolation, shared(&Rule::interpolation, anything),
            "between a curve's keys");
}
void check(const CurveForce& force);

/// A pinned rule's curve.
[[nodiscard]] Curve curve_of(const Rule& rule);

void pin(CurveForce& force, const World& world);
/// Makes the force from settings that `pin` has already resolved.
[[nodiscard]] std::unique_ptr<Force> make_force(const CurveForce& force, const World& world);
[[nodiscard]] DefaultFamilies default_families(const CurveForce& force, const Canvas& canvas);

}  // namespace inkfield
