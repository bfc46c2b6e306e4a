#pragma once

#include <memory>
#include <optional>

#include "formula/formula.h"
#include "sim/forces/force.h"

namespace inkfield {

/// The motions of all its formulas add up.
struct FormulaField {
  FamilyNames families;
  std::optional<Formula> direction;
  std::optional<Formula> level;
  Formula speed = parse_formula("0.5");
  std::optional<std::variant<FormulaPair, FormulaTriple>> drift;
  std::optional<FormulaPair> acceleration;

  [[nodiscard]] bool has_formula() const { return direction || level || drift || acceleration; }
  /// Each is null unless the drift is of that kind.
  [[nodiscard]] const FormulaPair* flat_drift() const {
    return drift ? std::get_if<FormulaPair>(&*drift) : nullptr;
  }
  [[nodiscard]] const FormulaTriple* space_drift() const {
    return drift ? std::get_if<FormulaTriple>(&*drift) : nullptr;
  }
};

/// That of a table which gives no formula.
constexpr auto default_direction = "2 * TWO_PI * noise(x / 240, y / 240)";

void describe(auto& table, FormulaField& f) {
  describe_families(table, f.families);
  table.key("direction", f.direction, anything.prominent(),
            "in which particles drift, in radians clockwise from +x; one of noise, if no formula "
            "is given");
  table.key("level", f.level, anything.prominent(),
            "particles drift along the lines where this stays the same");
  table.key("speed", f.speed,
            anything.only(f.direction || f.level || !f.has_formula(), "with a direction or a level")
                .useful(0.05, 2)
                .prominent(),
            "of those two drifts");
  table.key("drift", f.drift, anything,
            "a drift along x and y, and with a third formula through space");
  table.key("acceleration", f.acceleration, anything, "along x and y");
}

[[nodiscard]] std::unique_ptr<Force> make_force(const FormulaField& field, const World& world);
[[nodiscard]] DefaultFamilies default_families(const FormulaField& field, const Canvas& canvas);

}  // namespace inkfield
