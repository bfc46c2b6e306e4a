#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "formula/lanes_kernel.h"
#include "geometry/point.h"

namespace inkfield {

using ParamValues = std::map<std::string, double>;

/// What the names in a scene's formulas stand for. Any thread may call its functions.
struct FormulaScope {
  using AtPlace = std::function<double(Point)>;

  ParamValues params{};
  std::function<double(Point, double)> noise{};
  AtPlace image{};
  std::function<AtPlace(const std::string& shape)> distance_to{};
};

/// The variables of up to `formula_lanes` particles.
struct FormulaInput {
  [[nodiscard]] FormulaLanes& operator[](Operation variable) {
    return lanes.at(static_cast<std::size_t>(variable));
  }

  std::array<FormulaLanes, particle_variables> lanes{};
  std::size_t count = 0;
};

/// Formulas made ready to run. What they share is worked out once, and what is constant never
/// again.
class FormulaProgram {
 public:
  /// Gives a number from 0 to 1 for a particle's ordinal, and for which `random` of a formula asks.
  using Random = std::function<double(std::size_t ordinal, std::uint32_t which)>;

  FormulaProgram(std::span<const Formula> formulas, const FormulaScope& scope, Random random);

  [[nodiscard]] bool reads(Operation variable) const {
    return reads_.at(static_cast<std::size_t>(variable));
  }

  /// Sets one of `results` for each formula. Several threads may run it at once.
  void run(const FormulaInput& input, std::span<FormulaLanes> results) const;

 private:
  struct Slot {
    enum class Kind : std::uint8_t { constant, variable, step };
    Kind kind = Kind::constant;
    std::size_t index = 0;

    auto operator<=>(const Slot&) const = default;
  };
  struct Step {
    Operation operation;
    std::array<Slot, 3> operands;
    std::uint32_t which_random = 0;
    FormulaScope::AtPlace at_place{};
  };

  [[nodiscard]] Slot constant(double value);
  [[nodiscard]] Slot slot_for(const FormulaNode& node, std::array<Slot, 3> operands,
                              const FormulaScope& scope);
  void carry_out(const Step& step, std::array<const FormulaLanes*, 3> operands,
                 FormulaLanes& result, std::size_t count) const;

  std::function<double(Point, double)> noise_;
  Random random_;
  std::vector<FormulaLanes> constants_;
  std::vector<Step> steps_;
  std::vector<Slot> results_;
  std::array<bool, particle_variables> reads_{};
};

}  // namespace inkfield
