#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/progress.h"
#include "sim/family.h"
#include "sim/forces/all.h"
#include "sim/population.h"
#include "sim/world.h"

namespace inkfield {

/// Hears how particles move in the recorded steps. Calls about different particles come from
/// different threads at once.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  /// A straight stretch travelled, in world units. `step` counts from 0, warm-up included.
  virtual void travelled(std::size_t particle, Segment leg, int step, bool ends_step) = 0;
};

class Simulation {
 public:
  Simulation(std::span<const Family> families, const Forces& forces, World world);

  /// The warm-up, then the recorded steps. `observer` may be null.
  void run(Observer* observer, const Progress& progress);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Particles& particles() const { return population_.particles; }
  [[nodiscard]] const std::vector<std::unique_ptr<Force>>& forces() const { return forces_; }
  [[nodiscard]] double time() const { return steps_done_ * world_.settings.dt; }

 private:
  void begin_step();
  void euler_step();
  void leapfrog_step();
  void runge_kutta_step();

  /// Sets `rates_` for a state `steps_ahead` of the start of this step.
  void evaluate(std::span<const Point> position, std::span<const Point> velocity,
                double steps_ahead, int steps_done);
  void each_living(const auto& work);
  [[nodiscard]] Point settled(std::size_t i, Point velocity) const;
  /// Takes a particle toward `target`, as far as edges and traps let it.
  void move(std::size_t i, Point target, Point velocity);
  /// False if the particle is caught on the way.
  bool travel(std::size_t i, Segment leg, bool ends_step);

  World world_;
  std::vector<std::unique_ptr<Force>> forces_;
  Population population_;
  Rates rates_;
  bool rates_are_current_ = false;  // leapfrog opens a step with the rates that closed the last
  std::vector<Traps> traps_;
  Observer* observer_ = nullptr;
  int steps_done_ = 0;
};

}  // namespace inkfield
