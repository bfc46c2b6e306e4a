#include "sim/drift_kernel.h"

#include <cmath>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/drift_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

/// Implements `drift_if_all_alive`. The loops are plain and have no early exit, for the compiler to
/// vectorise.
bool drift_in_lanes(std::span<const Life> life, std::span<Point> position,
                    std::span<const Point> drift, double dt) {
  std::uint8_t not_alive = 0;
  for (const Life state : life) not_alive |= state != Life::alive ? 1 : 0;
  std::int64_t unsound = 0;
  for (std::size_t i = 0; i < position.size(); ++i) {
    const Point to = position[i] + drift[i] * dt;
    unsound += std::abs(to.x) + std::abs(to.y) < overflow_limit ? 0 : 1;
  }
  if (not_alive != 0 || unsound != 0) return false;
  for (std::size_t i = 0; i < position.size(); ++i) position[i] += drift[i] * dt;
  return true;
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(drift_in_lanes);

bool drift_if_all_alive(std::span<const Life> life, std::span<Point> position,
                        std::span<const Point> drift, double dt) {
  return HWY_DYNAMIC_DISPATCH(drift_in_lanes)(life, position, drift, dt);
}

}  // namespace inkfield
#endif
