#include "sim/simulation.h"

#include <algorithm>
#include <utility>

namespace inkfield {

Simulation::Simulation(std::span<const Family> families, const Forces& forces, World world)
    : world_(std::move(world)),
      forces_(make_forces(forces, world_)),
      population_(populate(families, world_, [&](const Particles& particles) {
        // From forces of its own, so that the run's counts of work leave it out, and never from
        // gravity's grid, which cannot see as far as the centre of an orbit.
        Forces own = forces;
        if (own.gravity) own.gravity->method = GravityMethod::automatic;
        Rates rates(particles.count());
        for (const auto& force : make_forces(own, world_))
          force->add({&particles, particles.position, particles.velocity}, rates);
        return rates.acceleration;
      })) {}

void Simulation::run(Observer* observer, const Progress& progress) {
  SharedState shared(world_, forces_, population_, observer);
  const std::size_t count = particles().count();

  // Particles that ignore each other go many steps at a time, in cohorts that fit the cache.
  const bool are_apart = shared.influence != Influence::mutual;
  const std::size_t cohort_size = are_apart ? 256 : count;
  const int stride = are_apart ? 64 : 1;
  std::vector<Cohort> cohorts;
  for (std::size_t first = 0; first < count; first += cohort_size)
    cohorts.emplace_back(shared, Range{first, std::min(first + cohort_size, count)});

  const int total = world_.settings.total_steps();
  while (steps_done_ < total) {
    progress("simulating", static_cast<double>(steps_done_) / total);
    steps_done_ = std::min(steps_done_ + stride, total);
    each_in_parallel(cohorts.size(), 1, [&](std::size_t i) { cohorts[i].run_until(steps_done_); });
  }
}

}  // namespace inkfield
