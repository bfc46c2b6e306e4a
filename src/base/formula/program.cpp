#include "formula/program.h"
#include "core/limits.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace inkfield {

FormulaProgram::FormulaProgram(std::span<const Formula> formulas, const FormulaScope& scope,
                               Random random)
    : noise_(scope.noise), random_(std::move(random)) {
  std::map<std::tuple<Operation, std::array<Slot, 3>, std::uint64_t, std::string>, Slot> known;
  const Slot zero = constant(0);
  std::map<std::string, double> first_random;  // by text, so that the copies of one formula agree
  for (const Formula& formula : formulas) {
    double randoms =
        first_random.try_emplace(formula.text, first_random.size() * limits::formula_bytes)
            .first->second;
    std::vector<Slot> slots{zero};
    for (FormulaNode node : std::span(*formula.nodes).subspan(1)) {
      if (node.operation == Operation::random) node.number = randoms++;
      const auto [a, b, c] = node.operands;
      const std::array operands{slots[a], slots[b], slots[c]};
      const auto [entry, is_new] = known.try_emplace(
          {node.operation, operands, std::bit_cast<std::uint64_t>(node.number), node.name});
      if (is_new) entry->second = slot_for(node, operands, scope);
      slots.push_back(entry->second);
    }
    results_.push_back(slots.back());
  }
}

FormulaProgram::Slot FormulaProgram::constant(double value) {
  constants_.emplace_back().fill(value);
  return {Slot::Kind::constant, constants_.size() - 1};
}

FormulaProgram::Slot FormulaProgram::slot_for(const FormulaNode& node, std::array<Slot, 3> operands,
                                              const FormulaScope& scope) {
  if (node.operation == Operation::number) return constant(node.number);
  if (node.operation == Operation::param) return constant(scope.params.at(node.name));
  if (const auto variable = static_cast<std::size_t>(node.operation);
      variable < particle_variables) {
    reads_.at(variable) = true;
    return {Slot::Kind::variable, variable};
  }
  Step step{node.operation, operands, static_cast<std::uint32_t>(node.number)};
  if (node.operation == Operation::image) step.at_place = scope.image;
  if (node.operation == Operation::distance) step.at_place = scope.distance_to(node.name);

  const auto is_constant = [](Slot slot) { return slot.kind == Slot::Kind::constant; };
  const auto [a, b, c] = operands;
  if (std::ranges::all_of(operands, is_constant)) {
    FormulaLanes result{};
    carry_out(step, {&constants_[a.index], &constants_[b.index], &constants_[c.index]}, result, 1);
    return constant(result[0]);
  }
  if (node.operation == Operation::power && is_constant(b) && constants_[b.index][0] == 2)
    step = {Operation::multiply, {a, a, c}};
  steps_.push_back(std::move(step));
  return {Slot::Kind::step, steps_.size() - 1};
}

void FormulaProgram::carry_out(const Step& step, std::array<const FormulaLanes*, 3> operands,
                               FormulaLanes& result, std::size_t count) const {
  if (step.operation > Operation::noise)
    return apply_in_lanes(step.operation, operands, result, count);
  for (std::size_t i = 0; i < count; ++i) {
    const Point place{(*operands[0])[i], (*operands[1])[i]};
    const double depth = (*operands[2])[i];
    if (step.operation == Operation::random) {
      result[i] = random_(static_cast<std::size_t>(place.x), step.which_random);
    } else if (!std::isfinite(place.x + place.y + depth)) {
      result[i] = std::numeric_limits<double>::quiet_NaN();
    } else {
      result[i] = step.at_place ? step.at_place(place) : noise_(place, depth);
    }
  }
}

void FormulaProgram::run(const FormulaInput& input, std::span<FormulaLanes> results) const {
  thread_local std::vector<FormulaLanes> worked;
  worked.resize(std::max(worked.size(), steps_.size()));
  const std::array<const FormulaLanes*, 3> banks{constants_.data(), input.lanes.data(),
                                                 worked.data()};
  const auto lanes_of = [&](Slot slot) {
    return &banks.at(static_cast<std::size_t>(slot.kind))[slot.index];
  };
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const auto& [a, b, c] = steps_[i].operands;
    carry_out(steps_[i], {lanes_of(a), lanes_of(b), lanes_of(c)}, worked[i], input.count);
  }
  for (std::size_t i = 0; i < results_.size(); ++i) results[i] = *lanes_of(results_[i]);
}

}  // namespace inkfield
