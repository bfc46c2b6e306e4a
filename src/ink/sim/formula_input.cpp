#include "sim/formula_input.h"

#include <algorithm>

namespace inkfield {

void fill_lanes(FormulaInput& input, const FormulaProgram& program, const ParticlesAt& now,
                std::span<const std::size_t> ids) {
  const Particles& particles = *now.particles;
  input.count = ids.size();
  const auto fill = [&](Operation variable, const auto& value_of) {
    if (program.reads(variable)) std::ranges::transform(ids, input[variable].begin(), value_of);
  };
  const auto members_with = [&](std::size_t i) { return particles.families[particles.family[i]]; };
  const auto ordinal_of = [&](std::size_t i) {
    return static_cast<double>(i - members_with(i).begin);
  };
  fill(Operation::x, [&](std::size_t i) { return now.position[i].x; });
  fill(Operation::y, [&](std::size_t i) { return now.position[i].y; });
  if (!particles.z.empty()) fill(Operation::z, [&](std::size_t i) { return particles.z[i]; });
  fill(Operation::vx, [&](std::size_t i) { return now.velocity[i].x; });
  fill(Operation::vy, [&](std::size_t i) { return now.velocity[i].y; });
  fill(Operation::t, [&](std::size_t /*i*/) { return now.steps_done * now.settings->dt; });
  fill(Operation::age,
       [&](std::size_t i) { return age_of(particles, i, now.steps_done, *now.settings); });
  fill(Operation::ordinal, ordinal_of);
  fill(Operation::index, [&](std::size_t i) {
    return ordinal_of(i) / std::max(1.0, static_cast<double>(members_with(i).size()) - 1);
  });
}

}  // namespace inkfield
