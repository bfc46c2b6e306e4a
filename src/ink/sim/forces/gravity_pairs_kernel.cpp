// Direct gravity that finds each pair's distance once, for both bodies. Body i meets body i + s,
// round the ring, for every shift s up to half way; so both sides of a vector are runs in memory,
// and the order of each body's sum does not depend on how long a vector is.

#include <algorithm>
#include <bit>
#include <vector>

#include "sim/forces/gravity_methods.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/forces/gravity_pairs_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The pull on each body from those that are `shifts` away from it, either way round.
std::vector<Point> pulls_across(std::span<const Body> bodies, Range shifts, double softening,
                                const Progress& progress) {
  constexpr std::size_t tile = 256;  // keeps the sums in the fastest cache
  constexpr std::size_t padding = 8;
  const hn::CappedTag<double, padding> lanes;
  const std::size_t count = bodies.size();

  // The bodies behind are padded with massless ones, and those ahead go on round the ring.
  const std::size_t size = count + shifts.size() + padding;
  std::vector<double> columns(10 * size);
  const auto column = [&](std::size_t k) { return &columns[k * size]; };
  double* const x = column(0);
  double* const y = column(1);
  double* const mass = column(2);
  double* const pull_x = column(3);
  double* const pull_y = column(4);
  double* const ahead_x = column(5);
  double* const ahead_y = column(6);
  double* const ahead_mass = column(7);
  double* const ahead_pull_x = column(8);
  double* const ahead_pull_y = column(9);
  for (std::size_t i = 0, j = shifts.begin; i < size; ++i, j = j + 1 == count ? 0 : j + 1) {
    if (i < count)
      std::tie(x[i], y[i], mass[i]) =
          std::tie(bodies[i].position.x, bodies[i].position.y, bodies[i].mass);
    std::tie(ahead_x[i], ahead_y[i], ahead_mass[i]) =
        std::tie(bodies[j].position.x, bodies[j].position.y, bodies[j].mass);
  }

  const auto softening_squared = hn::Set(lanes, softening * softening);
  for (std::size_t first = 0; first < count; first += tile) {
    progress.check();
    for (std::size_t s = 0; s < shifts.size(); ++s) {
      // Half way round, each pair comes up twice.
      const auto back = hn::Set(lanes, 2 * (shifts.begin + s) == count ? 0 : 1);
      for (std::size_t i = first, end = std::min(first + tile, count); i < end;
           i += hn::Lanes(lanes)) {
        const std::size_t j = i + s;
        const auto dx = hn::Sub(hn::LoadU(lanes, ahead_x + j), hn::LoadU(lanes, x + i));
        const auto dy = hn::Sub(hn::LoadU(lanes, ahead_y + j), hn::LoadU(lanes, y + i));
        const auto apart = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
        const auto squared = hn::Add(apart, softening_squared);
        const auto weight =
            hn::IfThenElseZero(hn::Gt(apart, hn::Set(lanes, least_squared_distance)),
                               hn::Div(hn::Set(lanes, 1), hn::Mul(squared, hn::Sqrt(squared))));
        const auto forth = hn::Mul(weight, hn::LoadU(lanes, ahead_mass + j));
        const auto returned = hn::Mul(weight, hn::Mul(hn::LoadU(lanes, mass + i), back));
        hn::StoreU(hn::Add(hn::LoadU(lanes, pull_x + i), hn::Mul(dx, forth)), lanes, pull_x + i);
        hn::StoreU(hn::Add(hn::LoadU(lanes, pull_y + i), hn::Mul(dy, forth)), lanes, pull_y + i);
        hn::StoreU(hn::Sub(hn::LoadU(lanes, ahead_pull_x + j), hn::Mul(dx, returned)), lanes,
                   ahead_pull_x + j);
        hn::StoreU(hn::Sub(hn::LoadU(lanes, ahead_pull_y + j), hn::Mul(dy, returned)), lanes,
                   ahead_pull_y + j);
      }
    }
  }

  std::vector<Point> pulls(count);
  for (std::size_t i = 0; i < count; ++i) pulls[i] = {pull_x[i], pull_y[i]};
  for (std::size_t i = 0, j = shifts.begin; i + padding < size; ++i, j = j + 1 == count ? 0 : j + 1)
    pulls[j] += {ahead_pull_x[i], ahead_pull_y[i]};
  return pulls;
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(pulls_across);

Pulls pull_by_pairs(std::span<const Body> bodies, double softening, const Progress& progress) {
  // The shares are fixed, and not one for each thread, because they decide the order of the sums.
  const std::size_t shifts = bodies.size() / 2;
  const std::size_t shares = std::min<std::size_t>(std::bit_floor(shifts / 64), 16);
  std::vector<std::vector<Point>> parts(shares);
  each_in_parallel(shares, 1, [&](std::size_t k) {
    parts[k] = HWY_DYNAMIC_DISPATCH(pulls_across)(
        bodies, {1 + shifts * k / shares, 1 + shifts * (k + 1) / shares}, softening, progress);
  });
  Pulls pulls(bodies.size());
  for (const std::vector<Point>& part : parts) {
    for (std::size_t i = 0; i < part.size(); ++i) pulls.pull[i] += part[i];
  }
  std::ranges::fill(pulls.sources, bodies.size());
  return pulls;
}

}  // namespace inkfield
#endif
