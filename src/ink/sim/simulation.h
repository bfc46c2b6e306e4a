#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/progress.h"
#include "sim/cohort.h"
#include "sim/family.h"
#include "sim/forces/all.h"
#include "sim/moment.h"
#include "sim/population.h"
#include "sim/world.h"

namespace inkfield {

class Simulation {
 public:
  Simulation(std::span<const Family> families, const Forces& forces, World world,
             const Progress& progress = no_progress);

  /// Runs the warm-up, then the recorded steps. `observer` may be null.
  /// It stops at `moment`, which by default is their end.
  void run(Observer* observer, const Progress& progress, const Moment& moment = {});

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Particles& particles() const { return population_.particles; }
  [[nodiscard]] const std::vector<std::unique_ptr<Force>>& forces() const { return forces_; }
  [[nodiscard]] double time() const { return steps_done_ * world_.settings.dt; }

 private:
  World world_;
  std::vector<std::unique_ptr<Force>> forces_;
  Population population_;
  int steps_done_ = 0;
};

}  // namespace inkfield
