#include <algorithm>
#include <array>

#include "sim/forces/gravity_methods.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/forces/gravity_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t most_doubles = 8;
using Lanes = hn::CappedTag<double, most_doubles>;
using Doubles = hn::Vec<Lanes>;

HWY_INLINE Doubles every_lane(double value) { return hn::Set(Lanes(), value); }

HWY_INLINE void add_pull(const Body& source, Doubles dx, Doubles dy, Doubles softening_squared,
                         Doubles& sum_x, Doubles& sum_y) {
  const Doubles apart = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
  const Doubles squared = hn::Add(apart, softening_squared);
  const auto distinct = hn::Gt(apart, every_lane(least_squared_distance));
  const Doubles weight = hn::IfThenElseZero(
      distinct, hn::Div(every_lane(source.mass), hn::Mul(squared, hn::Sqrt(squared))));
  sum_x = hn::Add(sum_x, hn::Mul(dx, weight));
  sum_y = hn::Add(sum_y, hn::Mul(dy, weight));
}

/// Adds a clump's pull, by the softened law to second order in the clump's moments Q:
/// m / r^3 * (d * (1 - 1.5 trace(Q) / r^2 + 7.5 d.Q.d / r^4) - 3 Q.d / r^2).
HWY_INLINE void add_pull(const Clump& source, Doubles dx, Doubles dy, Doubles softening_squared,
                         Doubles& sum_x, Doubles& sum_y) {
  const Doubles squared = hn::Add(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)), softening_squared);
  const Doubles inverse =
      hn::Div(every_lane(1), hn::Max(squared, every_lane(least_squared_distance)));
  const Doubles weight = hn::Mul(hn::Mul(every_lane(source.mass), inverse), hn::Sqrt(inverse));
  const Doubles qx = hn::Mul(
      hn::Add(hn::Mul(every_lane(source.xx), dx), hn::Mul(every_lane(source.xy), dy)), inverse);
  const Doubles qy = hn::Mul(
      hn::Add(hn::Mul(every_lane(source.xy), dx), hn::Mul(every_lane(source.yy), dy)), inverse);
  const Doubles along = hn::Mul(every_lane(7.5), hn::Add(hn::Mul(qx, dx), hn::Mul(qy, dy)));
  const Doubles radial = hn::Add(
      every_lane(1), hn::Mul(hn::Sub(along, every_lane(1.5 * (source.xx + source.yy))), inverse));
  sum_x = hn::Add(sum_x, hn::Mul(weight, hn::Sub(hn::Mul(dx, radial), hn::Mul(every_lane(3), qx))));
  sum_y = hn::Add(sum_y, hn::Mul(weight, hn::Sub(hn::Mul(dy, radial), hn::Mul(every_lane(3), qy))));
}

template <class Source>
HWY_INLINE void add_pulls_of(std::span<const Body> targets, std::span<const Source> sources,
                             double softening, Point* pull) {
  const Lanes lanes;
  const Doubles softening_squared = every_lane(softening * softening);
  std::array<double, most_doubles> x{};
  std::array<double, most_doubles> y{};
  for (std::size_t first = 0; first < targets.size(); first += hn::Lanes(lanes)) {
    const std::size_t count = std::min(hn::Lanes(lanes), targets.size() - first);
    for (std::size_t lane = 0; lane < count; ++lane) {
      x[lane] = targets[first + lane].position.x;
      y[lane] = targets[first + lane].position.y;
    }
    const Doubles px = hn::LoadU(lanes, x.data());
    const Doubles py = hn::LoadU(lanes, y.data());
    Doubles sum_x = hn::Zero(lanes);
    Doubles sum_y = hn::Zero(lanes);
    for (const Source& source : sources) {
      add_pull(source, hn::Sub(every_lane(source.position.x), px),
               hn::Sub(every_lane(source.position.y), py), softening_squared, sum_x, sum_y);
    }
    hn::StoreU(sum_x, lanes, x.data());
    hn::StoreU(sum_y, lanes, y.data());
    for (std::size_t lane = 0; lane < count; ++lane) pull[first + lane] += {x[lane], y[lane]};
  }
}

void add_pulls_in_lanes(std::span<const Body> targets, std::span<const Body> near,
                        std::span<const Clump> far, double softening, Point* pull) {
  add_pulls_of(targets, near, softening, pull);
  if (!far.empty()) add_pulls_of(targets, far, softening, pull);
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(add_pulls_in_lanes);

void add_pulls(std::span<const Body> bodies, Range targets, const Sources& sources,
               double softening, Pulls& pulls, const Progress& progress) {
  const auto kernel = HWY_DYNAMIC_DISPATCH(add_pulls_in_lanes);
  constexpr std::size_t between_checks = 64;  // a pile of bodies on one spot is a single group
  for (std::size_t first = targets.begin; first < targets.end; first += between_checks) {
    progress.check();
    kernel(bodies.subspan(first, std::min(between_checks, targets.end - first)), sources.near,
           sources.far, softening, &pulls.pull[first]);
  }
  for (std::size_t k = targets.begin; k < targets.end; ++k)
    pulls.sources[k] += sources.near.size() + sources.far.size();
}

Pulls pull_directly(std::span<const Body> bodies, double softening, const Progress& progress) {
  if (bodies.size() >= 128) return pull_by_pairs(bodies, softening, progress);
  Pulls pulls(bodies.size());
  add_pulls(bodies, {0, bodies.size()}, {bodies, {}}, softening, pulls, progress);
  return pulls;
}

}  // namespace inkfield
#endif
