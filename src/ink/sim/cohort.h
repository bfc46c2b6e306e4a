#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/forces/force.h"
#include "sim/population.h"
#include "sim/world.h"

namespace inkfield {

/// Observes how particles move in the recorded steps. Calls about different particles come from
/// different threads at once, and need not be about the same step.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  /// Reports a straight stretch that a particle travelled, in world units. `step` counts from 0,
  /// warm-up included.
  virtual void travelled(std::size_t particle, Segment leg, int step, bool ends_step) = 0;
};

/// What the cohorts of one run share. Each touches only its own members' entries.
struct SharedState {
  SharedState(const World& of_world, std::span<const std::unique_ptr<Force>> all_forces,
              Population& everybody, Observer* listener, Progress cancellation);

  const World* world;
  std::span<const std::unique_ptr<Force>> forces;
  Influence influence = Influence::drift;  // the furthest that any force has
  Population* population;
  Observer* observer;  // may be null
  Progress progress;   // silent: only for cancelling
  Rates rates;

  // Working storage for a Runge-Kutta step.
  std::vector<Point> trial_position;
  std::vector<Point> trial_velocity;
  std::vector<Point> travel_sum;
  std::vector<Point> acceleration_sum;
};

/// Particles that take their steps together: all of them, if they act on each other.
class Cohort {
 public:
  Cohort(SharedState& shared, Range members);

  void run_until(int steps);

 private:
  [[nodiscard]] Particles& particles() const { return shared_->population->particles; }

  void begin_step();
  void apply_births_and_deaths();
  void euler_step();
  void leapfrog_step();
  void runge_kutta_step();

  /// Sets the rates for a state `steps_ahead` of the start of this step.
  void evaluate(std::span<const Point> position, std::span<const Point> velocity,
                double steps_ahead, int steps_done);
  void each_living(const auto& work);
  [[nodiscard]] Point damped_velocity(std::size_t i, Point velocity) const;
  /// Takes a particle toward `target`, as far as edges and traps let it.
  void move(std::size_t i, Point target, Point velocity);
  void move_past_edges(std::size_t i, Segment step, Point velocity);
  /// Moves a particle along `leg`. Returns false if a trap catches it on the way.
  bool travel(std::size_t i, Segment leg, bool ends_step);

  SharedState* shared_;
  Range members_;
  double dt_;
  bool rates_are_current_ = false;  // leapfrog opens a step with the rates that closed the last
  double next_birth_or_death_ = 0;  // a step number
  std::vector<Traps> traps_;
  Observer* observer_ = nullptr;
  int steps_done_ = 0;
};

}  // namespace inkfield
