#include "random/params.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/text.h"
#include "random/sampler.h"

namespace inkfield {
namespace {

/// Each comes after those that its formula names. Any that go round in a circle are left out.
std::vector<const Param*> in_order_of_need(const Params& params) {
  std::vector<const Param*> ordered;
  std::set<std::string> known;
  const auto is_missing = [&](const FormulaNode& node) {
    return node.operation == Operation::param && !known.contains(node.name);
  };
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const Param& param : params.entries) {
      const Formula* const formula = formula_of(param.value);
      if (known.contains(param.name) ||
          (formula != nullptr && std::ranges::any_of(*formula->nodes, is_missing)))
        continue;
      known.insert(param.name);
      ordered.push_back(&param);
      has_grown = true;
    }
  }
  return ordered;
}

bool can_stand_in_a_formula(const std::string& name) {
  try {
    const FormulaNode node = parse_formula(name).nodes->back();
    return node.operation == Operation::param && node.name == name;
  } catch (const FormulaError&) {
    return false;
  }
}

}  // namespace

Allowed slider_round(const Distribution& value) {
  const auto [low, high] = support(value);
  const double size = std::max(std::abs(low), std::abs(high));
  double end = size > 0 && size < 1e100 ? 1e-9 : 1;
  for (int step = 0; size < 1e100 && end < 1.5 * size; ++step)
    end *= step % 3 == 1 ? 2.5 : 2;  // 1, 2, 5, 10
  return anything.useful(low < 0 ? -end : 0, end);
}

void check(const Params& params) {
  const std::vector<const Param*> ordered = in_order_of_need(params);
  for (const Param& param : params.entries) {
    if (is_among(param.name, formula_names()))
      throw KeyError(param.name, "has a meaning in formulas already; choose another name");
    if (!can_stand_in_a_formula(param.name))
      throw KeyError(param.name,
                     "is no name that a formula can use; keep to the letters a to z, digits and _");
    if (std::ranges::count(ordered, &param) == 0)
      throw KeyError(param.name, "goes by itself in the end; give one of those params a number");
  }
}

ParamValues draw_params(const Params& params, std::int64_t seed) {
  if (params.entries.empty()) return {};
  const auto scope = std::make_shared<FormulaScope>(formula_scope({}, seed));
  for (const Param* const param : in_order_of_need(params))
    scope->params[param->name] = draw(param->value, Stream(seed, scope) / "params" / param->name);
  return scope->params;
}

FormulaScope formula_scope(ParamValues params, std::int64_t seed) {
  const auto noise = std::make_shared<const Noise>(Stream(seed) / "formula noise");
  // From 0 to 1, as in p5.js.
  return {std::move(params),
          [noise](Point p, double depth) { return 0.5 + 0.5 * noise->value_at(p, depth); }};
}

}  // namespace inkfield
