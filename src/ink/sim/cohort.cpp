#include "sim/cohort.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <utility>

#include "sim/edges.h"

namespace inkfield {
namespace {

constexpr std::size_t particles_for_a_thread = 1024;

/// A particle is lost once its position or velocity reaches this size, since the squares of much
/// larger numbers would overflow.
constexpr double overflow_limit = 1e100;

/// Whether both coordinates are smaller in magnitude than `overflow_limit`. NaN gives false.
bool is_sound(Point p) { return std::abs(p.x) < overflow_limit && std::abs(p.y) < overflow_limit; }

std::span<Point> part_of(std::vector<Point>& all, Range range) {
  return std::span(all).subspan(range.begin, range.size());
}

}  // namespace

SharedState::SharedState(const World& of_world, std::span<const std::unique_ptr<Force>> all_forces,
                         Population& everybody, Observer* listener, Progress cancellation)
    : world(&of_world),
      forces(all_forces),
      population(&everybody),
      observer(listener),
      progress(std::move(cancellation)),
      rates(everybody.particles.count()) {
  for (const auto& force : forces) influence = std::max(influence, force->influence());
  if (world->settings.integrator != Integrator::rk4) return;
  for (auto* const each : {&trial_position, &trial_velocity, &travel_sum, &acceleration_sum})
    each->resize(everybody.particles.count());
}

Cohort::Cohort(SharedState& shared, Range members)
    : shared_(&shared), members_(members), dt_(shared.world->settings.dt) {}

void Cohort::run_until(int steps) {
  const SimulationSettings& settings = shared_->world->settings;
  for (; steps_done_ < steps; ++steps_done_) {
    observer_ = steps_done_ < settings.warmup ? nullptr : shared_->observer;
    shared_->progress.check();
    begin_step();
    switch (settings.integrator) {
      case Integrator::euler: euler_step(); break;
      case Integrator::leapfrog: leapfrog_step(); break;
      case Integrator::rk4: runge_kutta_step(); break;
    }
  }
}

void Cohort::apply_births_and_deaths() {
  Particles& p = particles();
  next_birth_or_death_ = infinity;
  std::mutex mutex;
  in_parallel(members_, 4 * particles_for_a_thread, [&](Range piece) {
    double next = infinity;
    bool has_changed = false;
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      const double age = steps_done_ - p.birth[i];
      if (p.life[i] == Life::unborn && age >= 0) {
        p.life[i] = is_sound(p.position[i]) && is_sound(p.velocity[i]) ? Life::alive : Life::lost;
        has_changed = true;
      }
      if (p.alive(i) && age >= p.lifetime[i]) {
        p.life[i] = Life::ended;
        has_changed = true;
      }
      if (p.life[i] == Life::unborn || p.alive(i))
        next = std::min(next, p.birth[i] + (p.alive(i) ? p.lifetime[i] : 0));
    }
    const std::scoped_lock lock(mutex);
    next_birth_or_death_ = std::min(next_birth_or_death_, next);
    if (has_changed) rates_are_current_ = false;
  });
}

void Cohort::begin_step() {
  if (steps_done_ >= next_birth_or_death_) apply_births_and_deaths();
  update_attributes(*shared_->population, members_, steps_done_, *shared_->world);
  // Only mutual forces let rates be reused between steps. Otherwise a particle's path would
  // depend on the births in whichever cohort it fell into.
  if (shared_->influence != Influence::mutual) rates_are_current_ = false;

  traps_.clear();
  for (const auto& force : shared_->forces) {
    Traps traps = force->traps(steps_done_ * dt_ + dt_);
    if (!traps.region.empty()) traps_.push_back(std::move(traps));
  }
}

void Cohort::evaluate(std::span<const Point> position, std::span<const Point> velocity,
                      double steps_ahead, int steps_done) {
  Rates& rates = shared_->rates;
  in_parallel(members_, 4 * particles_for_a_thread, [&](Range piece) {
    std::ranges::fill(part_of(rates.drift, piece), Point{});
    if (shared_->influence != Influence::drift)
      std::ranges::fill(part_of(rates.acceleration, piece), Point{});
  });
  const StepState now{&particles(), position, velocity,          (steps_done_ + steps_ahead) * dt_,
                      steps_done,   members_, &shared_->progress};
  for (const auto& force : shared_->forces) force->add(now, rates);
}

void Cohort::each_living(const auto& work) {
  const Particles& p = particles();
  in_parallel(members_, particles_for_a_thread, shared_->progress, [&](Range piece) {
    const auto own_work = work;  // a copy on the stack, whose captures can stay in registers
    const bool is_shared = shared_->influence == Influence::mutual;
    const Life* const life = p.life.data();
    const Point* const velocity = p.velocity.data();
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      // The velocity is prefetched, since other threads may have read it as a neighbour's, and
      // writing would wait for them.
      if (const std::size_t soon = i + 64; is_shared && soon < piece.end)
        __builtin_prefetch(&velocity[soon], 1);
      if (life[i] == Life::alive) own_work(i);
    }
  });
}

void Cohort::euler_step() {
  const Particles& p = particles();
  const Rates& rates = shared_->rates;
  evaluate(p.position, p.velocity, 0, steps_done_);
  each_living([&](std::size_t i) {
    const Point velocity = damped_velocity(i, p.velocity[i] + rates.acceleration[i] * dt_);
    move(i, p.position[i] + (velocity + rates.drift[i]) * dt_, velocity);
  });
}

void Cohort::leapfrog_step() {
  Particles& p = particles();
  if (!rates_are_current_) evaluate(p.position, p.velocity, 0, steps_done_);
  each_living([&](std::size_t i) {
    const Point velocity = p.velocity[i] + shared_->rates.acceleration[i] * (dt_ / 2);
    move(i, p.position[i] + (velocity + shared_->rates.drift[i]) * dt_, velocity);
  });
  evaluate(p.position, p.velocity, 1, steps_done_ + 1);
  rates_are_current_ = true;
  each_living([&](std::size_t i) {
    const Point velocity =
        damped_velocity(i, p.velocity[i] + shared_->rates.acceleration[i] * (dt_ / 2));
    if (is_sound(velocity)) {
      p.velocity[i] = velocity;
    } else {
      p.life[i] = Life::lost;
    }
  });
}

void Cohort::runge_kutta_step() {
  struct Trial {
    double steps_ahead;
    double weight;
    double next_steps_ahead;
  };
  constexpr auto trials =
      std::to_array<Trial>({{0, 1, 0.5}, {0.5, 2, 0.5}, {0.5, 2, 1}, {1, 1, 0}});
  Particles& p = particles();
  SharedState& s = *shared_;
  std::ranges::copy(part_of(p.position, members_), &s.trial_position[members_.begin]);
  std::ranges::copy(part_of(p.velocity, members_), &s.trial_velocity[members_.begin]);
  std::ranges::fill(part_of(s.travel_sum, members_), Point{});
  std::ranges::fill(part_of(s.acceleration_sum, members_), Point{});
  for (const Trial& trial : trials) {
    evaluate(s.trial_position, s.trial_velocity, trial.steps_ahead, steps_done_);
    if (s.influence == Influence::drift) {  // so the velocities stay as they are
      each_living([weight = trial.weight, ahead = dt_ * trial.next_steps_ahead,
                   life = p.life.data(), position = p.position.data(), velocity = p.velocity.data(),
                   drift = s.rates.drift.data(), travel_sum = s.travel_sum.data(),
                   trial_position = s.trial_position.data()](std::size_t i) {
        const Point travel = velocity[i] + drift[i];
        const Point next_position = position[i] + travel * ahead;
        travel_sum[i] += travel * weight;
        trial_position[i] = next_position;
        if (!is_sound(next_position)) life[i] = Life::lost;
      });
      continue;
    }
    // Each store through a vector would make the compiler fetch the others' addresses again.
    each_living([weight = trial.weight, ahead = dt_ * trial.next_steps_ahead, life = p.life.data(),
                 position = p.position.data(), velocity = p.velocity.data(),
                 drift = s.rates.drift.data(), pull = s.rates.acceleration.data(),
                 travel_sum = s.travel_sum.data(), pull_sum = s.acceleration_sum.data(),
                 trial_position = s.trial_position.data(),
                 trial_velocity = s.trial_velocity.data()](std::size_t i) {
      const Point travel = trial_velocity[i] + drift[i];
      const Point acceleration = pull[i];
      const Point next_position = position[i] + travel * ahead;
      const Point next_velocity = velocity[i] + acceleration * ahead;
      travel_sum[i] += travel * weight;
      pull_sum[i] += acceleration * weight;
      trial_position[i] = next_position;
      trial_velocity[i] = next_velocity;
      if (!is_sound(next_position) || !is_sound(next_velocity))
        life[i] = Life::lost;  // before it spoils the others' next trial
    });
  }
  each_living([&](std::size_t i) {
    move(i, p.position[i] + s.travel_sum[i] * (dt_ / 6),
         damped_velocity(i, p.velocity[i] + s.acceleration_sum[i] * (dt_ / 6)));
  });
}

inline Point Cohort::damped_velocity(std::size_t i, Point velocity) const {
  const Particles& p = particles();
  if (p.turn[i] != 0) velocity = rotated(velocity, direction(p.turn[i] * dt_));
  return limited(velocity * std::max(0.0, 1 - p.damping[i] * dt_), p.max_speed[i]);
}

inline void Cohort::move(std::size_t i, Point target, Point velocity) {
  Particles& p = particles();
  if (!is_sound(target) || !is_sound(velocity)) {
    p.life[i] = Life::lost;
    return;
  }
  if (meets_edges(target, *shared_->world)) {
    move_past_edges(i, {p.position[i], target}, velocity);
  } else {
    p.velocity[i] = velocity;
    travel(i, {p.position[i], target}, true);
  }
}

void Cohort::move_past_edges(std::size_t i, Segment step, Point velocity) {
  Particles& p = particles();
  const EdgeResult result = pass_edges(step, velocity, *shared_->world);
  p.velocity[i] = result.velocity;
  for (const Segment& leg : result.legs) {
    if (!travel(i, leg, &leg == &result.legs.back())) return;
  }
  p.position[i] = result.position;
  if (result.stopped) p.life[i] = Life::ended;
}

inline bool Cohort::travel(std::size_t i, Segment leg, bool ends_step) {
  Particles& p = particles();
  for (const Traps& traps : traps_) {
    if (!traps.catches[p.family[i]]) continue;
    if (const auto entry = traps.region.entry_of(leg)) {
      leg.to = *entry;
      p.life[i] = Life::ended;
    }
  }
  p.position[i] = leg.to;
  if (observer_ != nullptr) observer_->travelled(i, leg, steps_done_, ends_step);
  return p.alive(i);
}

}  // namespace inkfield
