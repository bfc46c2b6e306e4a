#include "sim/simulation.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/forces/gravity.h"
#include "sim/zoom.h"

namespace inkfield {

namespace {

/// Each particle's acceleration at the start. It uses separate copies of the forces, so that the
/// run's counts of work leave it out. It never uses gravity's grid, which cannot see as far as the
/// centre of an orbit.
std::vector<Point> pull_at_start(const Particles& particles, Forces forces, const World& world,
                                 const Progress& progress) {
  if (forces.gravity) forces.gravity->method = GravityMethod::automatic;
  Rates rates(particles.count());
  const StepState start{.particles = &particles,
                        .position = particles.position,
                        .velocity = particles.velocity,
                        .progress = &progress};
  for (const auto& force : make_forces(forces, world)) force->add(start, rates);
  return rates.acceleration;
}

}  // namespace

Simulation::Simulation(std::span<const Family> families, const Forces& forces, World world,
                       const Progress& progress)
    : world_(std::move(world)), forces_(make_forces(forces, world_)) {
  const auto first_pull = [&](const Particles& particles) {
    return pull_at_start(particles, forces, world_, progress.silent());
  };
  std::vector<Family> counted;
  for (const Family& family : families) counted.push_back(zoomed(family, forces, world_.zoom));
  population_ = populate(counted, world_, first_pull, progress.stage("spawning"));
}

void Simulation::run(Observer* observer, const Progress& progress, const Moment& moment) {
  SharedState shared(world_, forces_, population_, observer, progress.silent());
  const std::size_t count = particles().count();

  // Particles that ignore each other go many steps at a time, in cohorts that fit the cache.
  const bool are_apart = shared.influence != Influence::mutual;
  const std::size_t cohort_size = are_apart ? 256 : count;
  const int stride = are_apart ? 64 : 1;
  std::vector<Cohort> cohorts;
  for (std::size_t first = 0; first < count; first += cohort_size)
    cohorts.emplace_back(shared, Range{first, std::min(first + cohort_size, count)});

  const int total = moment.end_step(world_.settings);
  while (steps_done_ < total) {
    const int before = std::exchange(steps_done_, std::min(steps_done_ + stride, total));
    each_in_parallel(cohorts.size(), 1,
                     progress.part(1.0 * before / total, 1.0 * steps_done_ / total),
                     [&](std::size_t i) { cohorts[i].run_until(steps_done_); });
  }
}

}  // namespace inkfield
