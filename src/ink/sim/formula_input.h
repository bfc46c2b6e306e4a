#pragma once

#include <cmath>
#include <span>

#include "formula/program.h"
#include "sim/particles.h"
#include "sim/settings.h"

namespace inkfield {

/// From 0 to 1 over its lifetime, or until the last step if it has none.
inline double age_of(const Particles& particles, std::size_t i, double steps_done,
                     const SimulationSettings& settings) {
  const double span = std::isfinite(particles.lifetime[i])
                          ? particles.lifetime[i]
                          : settings.total_steps() - particles.birth[i];
  return (steps_done - particles.birth[i]) / span;
}

/// Particles at a moment, which within a step may be a trial one.
struct ParticlesAt {
  const Particles* particles;
  std::span<const Point> position;
  std::span<const Point> velocity;
  double steps_done = 0;
  const SimulationSettings* settings;
};

/// Puts the particles `ids` in the lanes, with the variables that the program reads.
void fill_lanes(FormulaInput& input, const FormulaProgram& program, const ParticlesAt& now,
                std::span<const std::size_t> ids);

/// Calls `work(ids, input)` for the particles that `is_wanted`, some lanes at a time.
void each_in_lanes(const FormulaProgram& program, const ParticlesAt& now, Range among,
                   const auto& is_wanted, const auto& work) {
  thread_local FormulaInput input;
  std::array<std::size_t, formula_lanes> ids{};
  for (std::size_t i = among.begin; i < among.end;) {
    std::size_t count = 0;
    for (; i < among.end && count < formula_lanes; ++i) {
      ids[count] = i;
      count += is_wanted(i) ? 1 : 0;
    }
    if (count == 0) return;
    fill_lanes(input, program, now, std::span(ids).first(count));
    work(std::span(ids).first(count), input);
  }
}

}  // namespace inkfield
