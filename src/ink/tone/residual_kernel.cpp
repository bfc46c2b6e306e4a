#include "tone/residual_kernel.h"

#include <cstdint>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tone/residual_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>
#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t batch = 128;

/// The four cells round each sample of a batch. The plain loops over it are for the compiler to
/// vectorise. Cells are fetched in pairs, which is quicker than a gather.
struct Corners {
  alignas(64) std::array<float, batch> across;
  alignas(64) std::array<float, batch> down;
  alignas(64) std::array<float, 2 * batch> upper;
  alignas(64) std::array<float, 2 * batch> lower;
};

HWY_INLINE void fetch(const Grid& grid, const float* x, const float* y, std::size_t count,
                      Corners& corners) {
  const auto scale = static_cast<float>(grid.cells_per_unit.x);
  const auto columns = static_cast<std::int32_t>(grid.columns);
  const auto width = static_cast<float>(columns);
  const auto height = static_cast<float>(grid.rows);
  alignas(64) std::array<std::int32_t, batch> cells;
  const hn::CappedTag<float, 16> lanes;
  const hn::RebindToSigned<decltype(lanes)> wholes;
  std::size_t i = 0;
  for (; i + hn::Lanes(lanes) <= count; i += hn::Lanes(lanes)) {
    const auto across = hn::Min(
        hn::Max(
            hn::Sub(hn::Mul(hn::LoadU(lanes, x + i), hn::Set(lanes, scale)), hn::Set(lanes, 0.5F)),
            hn::Set(lanes, 3)),
        hn::Set(lanes, width - 5));
    const auto down = hn::Min(
        hn::Max(
            hn::Sub(hn::Mul(hn::LoadU(lanes, y + i), hn::Set(lanes, scale)), hn::Set(lanes, 0.5F)),
            hn::Set(lanes, 3)),
        hn::Set(lanes, height - 5));
    const auto column = hn::ConvertTo(wholes, across);
    const auto row = hn::ConvertTo(wholes, down);
    hn::Store(hn::Sub(across, hn::ConvertTo(lanes, column)), lanes, &corners.across[i]);
    hn::Store(hn::Sub(down, hn::ConvertTo(lanes, row)), lanes, &corners.down[i]);
    hn::Store(hn::Add(hn::Mul(row, hn::Set(wholes, columns)), column), wholes, &cells[i]);
  }
  for (; i < count; ++i) {
    const float across = cell_place(x[i], scale, width);
    const float down = cell_place(y[i], scale, height);
    const auto column = static_cast<std::int32_t>(across);
    const auto row = static_cast<std::int32_t>(down);
    corners.across[i] = across - static_cast<float>(column);
    corners.down[i] = down - static_cast<float>(row);
    cells[i] = row * columns + column;
  }
  const float* const values = grid.values.data();
  for (i = 0; i < count; ++i) {
    std::memcpy(&corners.upper[2 * i], values + cells[i], 2 * sizeof(float));
    std::memcpy(&corners.lower[2 * i], values + cells[i] + columns, 2 * sizeof(float));
  }
}

void add_values_in_lanes(const Grid& grid, Samples samples, float* HWY_RESTRICT values) {
  Corners c;
  for (std::size_t first = 0; first < samples.size(); first += batch) {
    const std::size_t count = HWY_MIN(batch, samples.size() - first);
    fetch(grid, &samples.x[first], &samples.y[first], count, c);
    for (std::size_t i = 0; i < count; ++i) {
      const float upper = c.upper[2 * i] + c.across[i] * (c.upper[2 * i + 1] - c.upper[2 * i]);
      const float lower = c.lower[2 * i] + c.across[i] * (c.lower[2 * i + 1] - c.lower[2 * i]);
      values[first + i] += upper + c.down[i] * (lower - upper);
    }
  }
}

void add_slopes_in_lanes(const Grid& grid, Samples samples, float* HWY_RESTRICT along_x,
                         float* HWY_RESTRICT along_y) {
  const auto scale = static_cast<float>(grid.cells_per_unit.x);
  Corners c;
  for (std::size_t first = 0; first < samples.size(); first += batch) {
    const std::size_t count = HWY_MIN(batch, samples.size() - first);
    fetch(grid, &samples.x[first], &samples.y[first], count, c);
    for (std::size_t i = 0; i < count; ++i) {
      const float upper = c.upper[2 * i + 1] - c.upper[2 * i];
      const float twist = c.lower[2 * i + 1] - c.lower[2 * i] - upper;
      along_x[first + i] += scale * (upper + c.down[i] * twist);
      along_y[first + i] += scale * (c.lower[2 * i] - c.upper[2 * i] + c.across[i] * twist);
    }
  }
}

/// `weights` says how many samples each place stands for.
HWY_INLINE void take_places(const BandCells& band, const float* x, const float* y,
                            const float* weights, std::size_t count, float cover) {
  const Grid& grid = *band.whole;
  const auto scale = static_cast<float>(grid.cells_per_unit.x);
  const auto columns = static_cast<std::int32_t>(grid.columns);
  const auto width = static_cast<float>(columns);
  const auto height = static_cast<float>(grid.rows);
  const auto top = static_cast<std::int32_t>(band.rows.begin);
  alignas(64) std::array<std::int32_t, batch> cells;
  alignas(64) std::array<std::array<float, batch>, 4> shares;
  for (std::size_t i = 0; i < count; ++i) {
    const float across = cell_place(x[i], scale, width);
    const float down = cell_place(y[i], scale, height);
    const auto column = static_cast<std::int32_t>(across);
    const auto row = static_cast<std::int32_t>(down);
    const float right = across - static_cast<float>(column);
    const float lower = weights[i] * cover * (down - static_cast<float>(row));
    const float upper = weights[i] * cover - lower;
    cells[i] = (row - top) * columns + column;
    shares[0][i] = upper - upper * right;
    shares[1][i] = upper * right;
    shares[2][i] = lower - lower * right;
    shares[3][i] = lower * right;
  }
  const auto end = static_cast<std::uint32_t>((band.rows.size() - 1) * grid.columns);
  float* const values = band.values;
  for (std::size_t i = 0; i < count; ++i) {
    if (static_cast<std::uint32_t>(cells[i]) >= end) continue;  // which wraps round, above the band
    // In this order no two neighbours are fetched as a pair, which would wait for the last sample's
    // stores.
    float* const cell = values + cells[i];
    cell[0] -= shares[0][i];
    cell[columns] -= shares[2][i];
    cell[1] -= shares[1][i];
    cell[columns + 1] -= shares[3][i];
  }
}

void take_ink_in_lanes(BandCells band, std::span<const Samples> ink, std::size_t group,
                       float cover) {
  alignas(64) std::array<float, batch> x;
  alignas(64) std::array<float, batch> y;
  alignas(64) std::array<float, batch> weights;
  std::size_t count = 0;
  for (const Samples& stretch : ink) {
    if (count + stretch.size() > batch)
      take_places(band, x.data(), y.data(), weights.data(), std::exchange(count, 0), cover);
    if (group == 1) {
      std::ranges::copy(stretch.x, &x[count]);
      std::ranges::copy(stretch.y, &y[count]);
      std::fill_n(&weights[count], stretch.size(), 1.0F);
      count += stretch.size();
      continue;
    }
    each_group(stretch, group, [&](float own_x, float own_y, float weight) {
      x[count] = own_x;
      y[count] = own_y;
      weights[count++] = weight;
    });
  }
  take_places(band, x.data(), y.data(), weights.data(), count, cover);
}

void stamp_in_lanes(Grid& grid, const ResidualTaps& taps, float x, float y, float amount) {
  const auto scale = static_cast<float>(grid.cells_per_unit.x);
  const float across = cell_place(x, scale, static_cast<float>(grid.columns));
  const float down = cell_place(y, scale, static_cast<float>(grid.rows));
  const auto column = static_cast<std::int32_t>(across);
  const auto row = static_cast<std::int32_t>(down);
  const std::array<float, 9> padded{0,       taps[0], taps[1], taps[2], taps[3],
                                    taps[4], taps[5], taps[6], 0};
  const float right = across - static_cast<float>(column);
  const float below = down - static_cast<float>(row);
  const hn::CappedTag<float, 8> lanes;
  const std::size_t columns = grid.columns;
  float* const corner = &grid.values[static_cast<std::size_t>(row - 3) * columns +
                                     static_cast<std::size_t>(column - 3)];
  for (std::size_t i = 0; i < 8; i += hn::Lanes(lanes)) {
    const auto profile =
        hn::Add(hn::Mul(hn::LoadU(lanes, &padded[i + 1]), hn::Set(lanes, (1 - right) * amount)),
                hn::Mul(hn::LoadU(lanes, &padded[i]), hn::Set(lanes, right * amount)));
    for (std::size_t line = 0; line < 8; ++line) {
      float* const cells = corner + line * columns + i;
      const auto weight = hn::Set(lanes, padded[line + 1] * (1 - below) + padded[line] * below);
      hn::StoreU(hn::Add(hn::LoadU(lanes, cells), hn::Mul(profile, weight)), lanes, cells);
    }
  }
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(add_values_in_lanes);
HWY_EXPORT(add_slopes_in_lanes);
HWY_EXPORT(stamp_in_lanes);
HWY_EXPORT(take_ink_in_lanes);

void take_ink(BandCells band, std::span<const Samples> ink, std::size_t group, float cover) {
  HWY_DYNAMIC_DISPATCH(take_ink_in_lanes)(band, ink, group, cover);
}

void add_values(const Grid& grid, Samples samples, float* values) {
  HWY_DYNAMIC_DISPATCH(add_values_in_lanes)(grid, samples, values);
}

void add_slopes(const Grid& grid, Samples samples, float* along_x, float* along_y) {
  HWY_DYNAMIC_DISPATCH(add_slopes_in_lanes)(grid, samples, along_x, along_y);
}

void stamp(Grid& grid, const ResidualTaps& taps, float x, float y, float amount) {
  HWY_DYNAMIC_DISPATCH(stamp_in_lanes)(grid, taps, x, y, amount);
}

}  // namespace inkfield
#endif
