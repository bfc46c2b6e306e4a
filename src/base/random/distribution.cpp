#include "random/distribution.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace inkfield {
namespace {

void check_weights(std::size_t values, const std::vector<double>& weights) {
  if (values == 0) throw KeyError("values", "is empty; list at least one");
  if (weights.empty()) return;
  if (weights.size() != values) {
    throw KeyError("weights", fmt::format("must have one weight for each of the {} values, not {}",
                                          values, weights.size()));
  }
  if (std::ranges::max(weights) == 0) {
    throw KeyError("weights", "are all zero; make at least one positive");
  }
}

Interval form_support(double value) { return {value, value}; }
Interval form_support(const Uniform& form) { return {form.min, form.max}; }
Interval form_support(const Density& form) {
  return {form.density.front().at, form.density.back().at};
}
Interval form_support(const Normal& form) {
  return form.deviation > 0 ? Interval{} : form_support(form.mean);
}
Interval form_support(const Choice& form) {
  const auto [low, high] = std::ranges::minmax(form.values);
  return {low, high};
}
Interval form_support(const Lookup& form) {
  const auto [low, high] = std::ranges::minmax(form.curve, {}, &CurveKey<double>::value);
  return {low.value, high.value};
}

Interval form_support(const Computed& /*form*/) { return {}; }

}  // namespace

void check(const Uniform& form) {
  if (form.max < form.min) {
    throw KeyError("max", fmt::format("is below min ({}); swap the two", form.min));
  }
  if (form.log && form.min <= 0) throw KeyError("min", "must be above 0 when log = true");
}

void check(const Choice& form) { check_weights(form.values.size(), form.weights); }

void check_likelihoods(const Curve& curve, const std::string& key) {
  const auto [low, high] = std::ranges::minmax(curve, {}, &CurveKey<double>::value);
  if (low.value < 0) throw KeyError(key, "has a negative weight; the least is 0");
  if (high.value == 0) throw KeyError(key, "has weights that are all zero; make one positive");
}

void check(const Density& form) {
  check_rising(form.density, "density");
  check_likelihoods(form.density, "density");
}

void check(const Lookup& form) { check_rising_in_unit(form.curve, "curve"); }

void check(const NameChoice& choice) {
  if (choice.by) {
    check_rising_in_unit(choice.curve, "curve");
    if (choice.curve.back().at == 1) {
      throw KeyError(
          "curve",
          "has a pen at 1, where it would never draw; each pen starts at its position, so try 0.5");
    }
  } else if (choice.formula) {
    check_rising(choice.curve, "curve");
  } else {
    check_weights(choice.values.size(), choice.weights);
  }
}

Interval support(const Distribution& distribution) {
  const Interval free =
      std::visit([](const auto& form) { return form_support(form); }, distribution.form);
  const auto [low, high] = distribution.clamp.value_or(Interval{});
  return {std::clamp(free.low, low, high), std::clamp(free.high, low, high)};
}

std::optional<Trait> trait_of(const Distribution& distribution) {
  const auto* lookup = std::get_if<Lookup>(&distribution.form);
  return lookup != nullptr ? std::optional(lookup->by) : std::nullopt;
}

const Formula* formula_of(const Distribution& distribution) {
  const auto* computed = std::get_if<Computed>(&distribution.form);
  return computed != nullptr ? &computed->formula : nullptr;
}

bool changes_in_life(const Distribution& distribution) {
  if (const Formula* const formula = formula_of(distribution)) return formula->changes_in_life();
  return changes_in_life(trait_of(distribution).value_or(Trait::index));
}

NameChoice always(std::string name) {
  NameChoice choice;
  choice.values.push_back(std::move(name));
  return choice;
}

Distribution as_indices(const NameChoice& choice, std::span<const std::string> all) {
  const auto index = [&](const std::string& name) {
    return static_cast<double>(index_of(name, all));
  };
  Distribution indices;
  Curve steps;
  for (const auto& [at, name] : choice.curve) steps.push_back({at, index(name)});
  if (choice.by) {
    indices = Lookup{*choice.by, steps, choice.wavelength, true};
  } else if (choice.formula) {
    indices = Computed{*choice.formula, steps};
  } else {
    Choice weighted{{}, choice.weights};
    for (const std::string& name : choice.values) weighted.values.push_back(index(name));
    indices = weighted;
  }
  indices.hold = choice.hold;
  return indices;
}

}  // namespace inkfield
