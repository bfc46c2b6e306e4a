#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/error.h"
#include "core/keys.h"
#include "core/limits.h"
#include "sim/settings.h"

namespace inkfield {

/// One frame of an animation: how far its simulations have run, and how much of that it shows.
struct Moment {
  int number = 1;
  int count = 1;
  std::optional<int> window{};  // steps

  /// The steps that have run by then, with the warm-up.
  [[nodiscard]] int end_step(const SimulationSettings& simulation) const {
    return simulation.warmup +
           static_cast<int>((std::int64_t{simulation.steps} * number + count - 1) / count);
  }
  [[nodiscard]] int first_inked_step(const SimulationSettings& simulation) const {
    return window ? std::max(0, end_step(simulation) - *window) : 0;
  }
};

void describe(auto& table, Moment& m) {
  table.key("number", m.number, between(1, limits::batch_drawings).useful(1, 48).prominent(),
            "from 1; the last frame has run all the steps");
  table.key("count", m.count, between(1, limits::batch_drawings).useful(1, 48).prominent(),
            "how many frames share the steps");
  table.key("window", m.window, between(1, limits::steps).useful(1, 500).prominent(),
            "only this many of the latest steps leave ink; if unset, all do");
}

inline void check(const Moment& moment) {
  if (moment.number > moment.count) throw KeyError("number", "is more than the count");
}

}  // namespace inkfield
