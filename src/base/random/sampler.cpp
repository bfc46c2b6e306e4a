#include "random/sampler.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/maths.h"
#include "core/text.h"

namespace inkfield {
namespace {

/// Skews a uniform number so that its mean becomes (1 + bias) / 2.
double skewed(double uniform, double bias) {
  if (bias == 0) return uniform;
  const double exponent = (1 - std::abs(bias)) / (1 + std::abs(bias));
  return bias > 0 ? portable::pow(uniform, exponent) : 1 - portable::pow(1 - uniform, exponent);
}

double spread(const Uniform& form, double uniform) {
  const double share = skewed(uniform, form.bias);
  const double value = form.log ? form.min * portable::pow(form.max / form.min, share)
                                : form.min + (form.max - form.min) * share;
  return std::clamp(value, form.min, form.max);
}

/// The Box-Muller transform.
double normal_sample(const Normal& form, double first, double second) {
  return form.mean + form.deviation * std::sqrt(-2 * portable::log(first)) *
                         portable::sine_cosine(360 * second).cosine;
}

double step_at(const Curve& steps, double position) {
  const auto after = std::ranges::upper_bound(steps, position, {}, &CurveKey<double>::at);
  return (after == steps.begin() ? after : after - 1)->value;
}

double share_of_family(std::size_t index, std::size_t count) {
  return static_cast<double>(index) / std::max(1.0, static_cast<double>(count) - 1);
}

}  // namespace

Sampler::Sampler(Distribution distribution, const Stream& stream)
    : distribution_(std::move(distribution)), stream_(stream) {
  if (auto* choice = std::get_if<Choice>(&distribution_.form)) {
    choice->weights.resize(choice->values.size(), 1);
    weights_ = WeightTable(choice->weights);
  } else if (const auto* density = std::get_if<Density>(&distribution_.form)) {
    density_ = DensityTable(density->density);
  } else if (const auto* lookup = std::get_if<Lookup>(&distribution_.form)) {
    if (lookup->by == Trait::noise) noise_ = std::make_shared<Noise>(stream / "noise");
  } else if (const Formula* const formula = formula_of(distribution_)) {
    program_ = std::make_shared<FormulaProgram>(std::span(formula, 1), stream.scope(),
                                                random_from(stream));
  }
}

double Sampler::draw(std::size_t index) const {
  const Distribution::Form& form = distribution_.form;
  if (const auto* fixed = std::get_if<double>(&form)) return clamped(*fixed);
  if (program_) {
    FormulaInput input{.count = 1};
    input[Operation::ordinal][0] = static_cast<double>(index);
    const double value = compute(input)[0];
    require_number(value);
    return value;
  }
  const auto [first, second] = stream_.pair(index);
  if (const auto* uniform = std::get_if<Uniform>(&form)) return clamped(spread(*uniform, first));
  if (const auto* normal = std::get_if<Normal>(&form))
    return clamped(normal_sample(*normal, first, second));
  if (const auto* choice = std::get_if<Choice>(&form)) {
    return clamped(choice->values[weights_.pick(first).index]);
  }
  if (std::holds_alternative<Density>(form)) return clamped(density_.quantile(first));
  return look_up(first);
}

double Sampler::look_up(double position) const {
  const auto& form = std::get<Lookup>(distribution_.form);
  return form.stepped ? step_at(form.curve, position) : clamped(value_at(form.curve, position));
}

FormulaLanes Sampler::compute(const FormulaInput& input) const {
  const Curve& steps = std::get<Computed>(distribution_.form).steps;
  FormulaLanes values{};
  program_->run(input, {&values, 1});
  for (double& value : std::span(values).first(input.count)) {
    if (!(std::abs(value) < 1e100)) {
      value = std::numeric_limits<double>::quiet_NaN();
    } else {
      value = steps.empty() ? clamped(value) : step_at(steps, value);
    }
  }
  return values;
}

std::vector<double> Sampler::compute_each(std::span<const Origin> origins,
                                          const Progress& progress) const {
  std::vector<double> values;
  FormulaInput input;
  while (values.size() < origins.size()) {
    progress.check();
    input.count = std::min(formula_lanes, origins.size() - values.size());
    for (std::size_t lane = 0, i = values.size(); lane < input.count; ++lane, ++i) {
      input[Operation::x][lane] = origins[i].position.x;
      input[Operation::y][lane] = origins[i].position.y;
      input[Operation::index][lane] = share_of_family(i, origins.size());
      input[Operation::ordinal][lane] = static_cast<double>(i);
    }
    const FormulaLanes block = compute(input);
    std::ranges::copy(std::span(block).first(input.count), std::back_inserter(values));
  }
  return values;
}

void Sampler::require_number(double value) const {
  if (!program_ || !std::isnan(value)) return;
  throw InputError(
      fmt::format("the formula \"{}\" gives no number; look for a division by 0, or the root or "
                  "logarithm of a negative number",
                  one_line(formula_of(distribution_)->text)));
}

std::vector<double> Sampler::draw_each(std::span<const Origin> origins,
                                       const Progress& progress) const {
  std::vector<double> values = try_each(origins, progress);
  for (const double value : values) require_number(value);
  return values;
}

std::vector<double> Sampler::try_each(std::span<const Origin> origins,
                                      const Progress& progress) const {
  const auto* lookup = std::get_if<Lookup>(&distribution_.form);
  const Stream holds = stream_ / "hold";
  std::vector<double> values =
      program_ ? compute_each(origins, progress) : std::vector<double>(origins.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    progress.check();
    if (i > 0 && distribution_.hold > 0 && holds.uniform(i) < distribution_.hold) {
      values[i] = values[i - 1];
    } else if (!program_) {
      values[i] = lookup != nullptr ? look_up(trait(*lookup, origins, i)) : draw(i);
    }
  }
  return values;
}

double Sampler::trait(const Lookup& form, std::span<const Origin> origins,
                      std::size_t index) const {
  const Origin& origin = origins[index];
  switch (form.by) {
    case Trait::radius: return origin.radius;
    case Trait::x: return origin.on_canvas.x;
    case Trait::y: return origin.on_canvas.y;
    case Trait::image: return origin.darkness;
    case Trait::index: return share_of_family(index, origins.size());
    case Trait::noise: {
      // Gradient noise clusters round zero; this spreads it about evenly over 0 to 1.
      const double value = noise_->value_at(origin.position / form.wavelength, 0);
      return 1 / (1 + portable::exp(-6 * value));
    }
    case Trait::age: break;
  }
  return 0;
}

double Sampler::clamped(double value) const {
  const auto [low, high] = distribution_.clamp.value_or(Interval{});
  return std::clamp(value, low, high);
}

double draw(const Distribution& distribution, const Stream& stream, std::size_t index) {
  return Sampler(distribution, stream).draw(index);
}

Point draw(const RandomPoint& point, const Stream& stream, std::size_t index) {
  return {draw(point.x, stream / "x", index), draw(point.y, stream / "y", index)};
}

FormulaProgram::Random random_from(const Stream& stream) {
  return [own = stream / "formula"](std::size_t ordinal, std::uint32_t which) {
    return own.pair(ordinal, which)[0];
  };
}

}  // namespace inkfield
