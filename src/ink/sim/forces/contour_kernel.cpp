#include "sim/forces/contour_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/forces/contour_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

// The plain loops are for the compiler to vectorise, and so have no branch.
void steer_in_lanes(const Grid& distances, const Steering& given, ContourBatch& batch) {
  const Steering steering = given;
  const Point cells_per_unit = distances.cells_per_unit;
  const std::size_t count = batch.count;
  alignas(64) std::array<std::array<float, ContourBatch::most>, 9> cells;
  for (std::size_t i = 0; i < count; ++i) {
    const auto row = static_cast<std::size_t>(static_cast<int>(batch.y[i]) - 1);
    const float* const corner =
        distances.values.data() + row * distances.columns + static_cast<int>(batch.x[i]) - 1;
    for (std::size_t k = 0; k < 9; ++k) cells[k][i] = corner[k / 3 * distances.columns + k % 3];
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Point within{batch.x[i] - static_cast<int>(batch.x[i]),
                       batch.y[i] - static_cast<int>(batch.y[i])};
    const auto [mm, slope] = spline_over(
        [&](std::size_t x, std::size_t y) { return cells[3 * y + x][i]; }, within, cells_per_unit);
    const double squared = dot(slope, slope);
    const Point outward = slope * (1 / std::sqrt(squared > 1 ? squared : 1));
    batch.gap[i] = std::abs(mm / steering.mm_per_unit);
    batch.hold[i] = steering.hold_at(batch.gap[i]);
    batch.outward_x[i] = outward.x;
    batch.outward_y[i] = outward.y;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Point drift{batch.drift_x[i], batch.drift_y[i]};
    const Point outward{batch.outward_x[i], batch.outward_y[i]};
    const Point along = quarter_turn(outward) * steering.turn;
    const Point wanted =
        steering.goes_either_way ? drift - outward * dot(drift, outward) : along * length(drift);
    const Point steered = mix(drift, wanted + along * steering.speed, batch.hold[i]);
    batch.drift_x[i] = steered.x;
    batch.drift_y[i] = steered.y;
  }
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(steer_in_lanes);

void steer(const Grid& distances_mm, const Steering& steering, ContourBatch& batch) {
  HWY_DYNAMIC_DISPATCH(steer_in_lanes)(distances_mm, steering, batch);
}

}  // namespace inkfield
#endif
