#include "sim/simulation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/edges.h"

namespace inkfield {
namespace {

constexpr std::size_t particles_for_a_thread = 1024;

/// False for NaN, and for numbers so large that their squares would overflow further on.
bool is_sound(Point p) { return std::abs(p.x) < 1e100 && std::abs(p.y) < 1e100; }

void sum_forces(const std::vector<std::unique_ptr<Force>>& forces, const Moment& now,
                Rates& rates) {
  rates.acceleration.assign(now.position.size(), {});
  rates.drift.assign(now.position.size(), {});
  for (const auto& force : forces) force->add(now, rates);
}

}  // namespace

Simulation::Simulation(std::span<const Family> families, const Forces& forces, World world)
    : world_(std::move(world)),
      forces_(make_forces(forces, world_)),
      population_(populate(families, world_, [&](const Particles& particles) {
        // From forces of its own, so that the run's counts of work leave it out, and never from
        // gravity's grid, which cannot see as far as the centre of an orbit.
        Forces own = forces;
        if (own.gravity) own.gravity->method = GravityMethod::automatic;
        Rates rates;
        sum_forces(make_forces(own, world_), {&particles, particles.position, particles.velocity},
                   rates);
        return rates.acceleration;
      })) {}

void Simulation::run(Observer* observer, const Progress& progress) {
  const SimulationSettings& settings = world_.settings;
  const int total = settings.warmup + settings.steps;
  for (; steps_done_ < total; ++steps_done_) {
    progress("simulating", static_cast<double>(steps_done_) / total);
    observer_ = steps_done_ < settings.warmup ? nullptr : observer;
    begin_step();
    switch (settings.integrator) {
      case Integrator::euler: euler_step(); break;
      case Integrator::leapfrog: leapfrog_step(); break;
      case Integrator::rk4: runge_kutta_step(); break;
    }
  }
}

void Simulation::begin_step() {
  Particles& p = population_.particles;
  for (std::size_t i = 0; i < p.count(); ++i) {
    const double age = steps_done_ - p.birth[i];
    if (p.life[i] == Life::unborn && age >= 0) {
      p.life[i] = is_sound(p.position[i]) && is_sound(p.velocity[i]) ? Life::alive : Life::lost;
      rates_are_current_ = false;
    }
    if (p.alive(i) && age >= p.lifetime[i]) {
      p.life[i] = Life::ended;
      rates_are_current_ = false;
    }
  }
  grow_older(population_, steps_done_, world_.settings.warmup + world_.settings.steps);

  traps_.clear();
  for (const auto& force : forces_) {
    Traps traps = force->traps(time() + world_.settings.dt);
    if (!traps.discs.empty()) traps_.push_back(std::move(traps));
  }
}

void Simulation::evaluate(std::span<const Point> position, std::span<const Point> velocity,
                          double steps_ahead, int steps_done) {
  const double then = (steps_done_ + steps_ahead) * world_.settings.dt;
  sum_forces(forces_, {&population_.particles, position, velocity, then, steps_done}, rates_);
}

void Simulation::each_living(const auto& work) {
  each_in_parallel(particles().count(), particles_for_a_thread, [&](std::size_t i) {
    if (particles().alive(i)) work(i);
  });
}

void Simulation::euler_step() {
  const Particles& p = particles();
  const double dt = world_.settings.dt;
  evaluate(p.position, p.velocity, 0, steps_done_);
  each_living([&](std::size_t i) {
    const Point velocity = settled(i, p.velocity[i] + rates_.acceleration[i] * dt);
    move(i, p.position[i] + (velocity + rates_.drift[i]) * dt, velocity);
  });
}

void Simulation::leapfrog_step() {
  Particles& p = population_.particles;
  const double dt = world_.settings.dt;
  if (!rates_are_current_) evaluate(p.position, p.velocity, 0, steps_done_);
  each_living([&](std::size_t i) {
    const Point velocity = p.velocity[i] + rates_.acceleration[i] * (dt / 2);
    move(i, p.position[i] + (velocity + rates_.drift[i]) * dt, velocity);
  });
  evaluate(p.position, p.velocity, 1, steps_done_ + 1);
  rates_are_current_ = true;
  each_living([&](std::size_t i) {
    const Point velocity = settled(i, p.velocity[i] + rates_.acceleration[i] * (dt / 2));
    if (is_sound(velocity)) {
      p.velocity[i] = velocity;
    } else {
      p.life[i] = Life::lost;
    }
  });
}

void Simulation::runge_kutta_step() {
  struct Stage {
    double steps_ahead;
    double weight;
    double next_steps_ahead;
  };
  constexpr auto stages =
      std::to_array<Stage>({{0, 1, 0.5}, {0.5, 2, 0.5}, {0.5, 2, 1}, {1, 1, 0}});
  const Particles& p = particles();
  const double dt = world_.settings.dt;
  std::vector<Point> position = p.position;
  std::vector<Point> velocity = p.velocity;
  std::vector<Point> travel_sum(p.count());
  std::vector<Point> acceleration_sum(p.count());
  for (const Stage& stage : stages) {
    evaluate(position, velocity, stage.steps_ahead, steps_done_);
    each_living([&](std::size_t i) {
      const Point travel = velocity[i] + rates_.drift[i];
      travel_sum[i] += travel * stage.weight;
      acceleration_sum[i] += rates_.acceleration[i] * stage.weight;
      position[i] = p.position[i] + travel * (dt * stage.next_steps_ahead);
      velocity[i] = p.velocity[i] + rates_.acceleration[i] * (dt * stage.next_steps_ahead);
      if (!is_sound(position[i]) || !is_sound(velocity[i])) {
        population_.particles.life[i] = Life::lost;  // before it spoils the others' next stage
      }
    });
  }
  each_living([&](std::size_t i) {
    move(i, p.position[i] + travel_sum[i] * (dt / 6),
         settled(i, p.velocity[i] + acceleration_sum[i] * (dt / 6)));
  });
}

Point Simulation::settled(std::size_t i, Point velocity) const {
  const Particles& p = particles();
  const double dt = world_.settings.dt;
  if (p.turn[i] != 0) velocity = rotated(velocity, direction(p.turn[i] * dt));
  return limited(velocity * std::max(0.0, 1 - p.damping[i] * dt), p.max_speed[i]);
}

void Simulation::move(std::size_t i, Point target, Point velocity) {
  Particles& p = population_.particles;
  if (!is_sound(target) || !is_sound(velocity)) {
    p.life[i] = Life::lost;
    return;
  }
  const Segment step{p.position[i], target};
  if (!meets_edges(target, world_)) {
    p.velocity[i] = velocity;
    travel(i, step, true);
    return;
  }
  const Passage passage = pass_edges(step, velocity, world_);
  p.velocity[i] = passage.velocity;
  for (const Segment& leg : passage.legs) {
    if (!travel(i, leg, &leg == &passage.legs.back())) return;
  }
  p.position[i] = passage.position;
  if (passage.stopped) p.life[i] = Life::ended;
}

bool Simulation::travel(std::size_t i, Segment leg, bool ends_step) {
  Particles& p = population_.particles;
  for (const Traps& traps : traps_) {
    if (!traps.catches[p.family[i]]) continue;
    for (const Disc& disc : traps.discs) {
      if (const auto inside = stretch_inside(leg, disc)) {
        leg.to = mix(leg.from, leg.to, inside->enter);
        p.life[i] = Life::ended;
      }
    }
  }
  p.position[i] = leg.to;
  if (observer_ != nullptr) observer_->travelled(i, leg, steps_done_, ends_step);
  return p.alive(i);
}

}  // namespace inkfield
