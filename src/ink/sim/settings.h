#pragma once

#include <array>
#include <cstdint>

#include "core/keys.h"
#include "core/limits.h"

namespace inkfield {

enum class Integrator : std::uint8_t { euler, leapfrog, rk4 };
constexpr auto names(Integrator /*tag*/) { return std::array{"euler", "leapfrog", "rk4"}; }

enum class Edges : std::uint8_t { open, wrap, bounce, stop };
constexpr auto names(Edges /*tag*/) { return std::array{"open", "wrap", "bounce", "stop"}; }

struct SimulationSettings {
  int steps = 500;
  int warmup = 0;
  double dt = 1;
  double scale = 1;  // mm for each world unit
  Integrator integrator = Integrator::euler;
  Edges edges = Edges::open;

  [[nodiscard]] int total_steps() const { return warmup + steps; }
};

void describe(auto& table, SimulationSettings& s) {
  table.key("steps", s.steps, between(1, limits::steps).useful(10, 3000).prominent(),
            "how many are drawn");
  table.key("warmup", s.warmup, between(0, limits::steps).useful(0, 2000),
            "steps run before those, unrecorded");
  table.key("dt", s.dt, above(0).useful(0.05, 4), "the time that one step takes");
  table.key("scale", s.scale, between(1e-30, 1e30).length().useful(0.2, 5),
            "the size of one world unit");
  table.key("integrator", s.integrator, anything, "leapfrog is the default with gravity");
  table.key("edges", s.edges, anything.prominent(), "what a particle does at the canvas's edge");
}

}  // namespace inkfield
