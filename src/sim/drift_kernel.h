#pragma once

#include <span>

#include "sim/particles.h"

namespace inkfield {

/// Numbers from here on are taken for lost, since their squares would overflow further on.
constexpr double unsound_size = 1e100;

/// Moves each position by its drift, unless a particle is not alive or would become unsound.
[[nodiscard]] bool drift_if_all_alive(std::span<const Life> life, std::span<Point> position,
                                      std::span<const Point> drift, double dt);

}  // namespace inkfield
