#pragma once

#include <vector>
#include "random/sampler.h"
#include "sim/spawn_shape.h"
#include "sim/world.h"

namespace inkfield {

/// A family's spawn shape with its numbers drawn. For a [[shape]], it is the box round that.
[[nodiscard]] Site site_of(const Spawn& spawn, const World& world, const Stream& stream);

/// Where each of `count` particles starts, for any spawn shape.
[[nodiscard]] std::vector<Start> starts_of(const Spawn& spawn, std::size_t count,
                                           const World& world, const Stream& stream,
                                           const Progress& progress = no_progress);

[[nodiscard]] std::vector<Origin> origins_of(const std::vector<Start>& starts, const World& world);

}  // namespace inkfield
