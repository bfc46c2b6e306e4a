#pragma once

#include <span>

#include "sim/particles.h"

namespace inkfield {

/// A particle is lost once its position or velocity reaches this size, since the squares of much
/// larger numbers would overflow.
constexpr double overflow_limit = 1e100;

/// Moves each position by its drift. Returns false and moves none if any particle is not alive or
/// would reach `overflow_limit`.
[[nodiscard]] bool drift_if_all_alive(std::span<const Life> life, std::span<Point> position,
                                      std::span<const Point> drift, double dt);

}  // namespace inkfield
