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

void add_pulls_in_lanes(std::span<const Body> targets, std::span<const Body> sources,
                        double softening, Point* pull) {
  constexpr std::size_t most_doubles = 8;
  const hn::CappedTag<double, most_doubles> lanes;
  const auto softening_squared = hn::Set(lanes, softening * softening);
  const auto coincident = hn::Set(lanes, 1e-200);  // below this, the distance cubed underflows
  std::array<double, most_doubles> x{};
  std::array<double, most_doubles> y{};
  for (std::size_t first = 0; first < targets.size(); first += hn::Lanes(lanes)) {
    const std::size_t count = std::min(hn::Lanes(lanes), targets.size() - first);
    for (std::size_t lane = 0; lane < count; ++lane) {
      x[lane] = targets[first + lane].position.x;
      y[lane] = targets[first + lane].position.y;
    }
    const auto px = hn::LoadU(lanes, x.data());
    const auto py = hn::LoadU(lanes, y.data());
    auto sum_x = hn::Zero(lanes);
    auto sum_y = hn::Zero(lanes);
    for (const Body& source : sources) {
      const auto dx = hn::Sub(hn::Set(lanes, source.position.x), px);
      const auto dy = hn::Sub(hn::Set(lanes, source.position.y), py);
      const auto apart = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
      const auto squared = hn::Add(apart, softening_squared);
      const auto weight = hn::IfThenElseZero(
          hn::Gt(apart, coincident),
          hn::Div(hn::Set(lanes, source.mass), hn::Mul(squared, hn::Sqrt(squared))));
      sum_x = hn::Add(sum_x, hn::Mul(dx, weight));
      sum_y = hn::Add(sum_y, hn::Mul(dy, weight));
    }
    hn::StoreU(sum_x, lanes, x.data());
    hn::StoreU(sum_y, lanes, y.data());
    for (std::size_t lane = 0; lane < count; ++lane) pull[first + lane] += {x[lane], y[lane]};
  }
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(add_pulls_in_lanes);

void add_pulls(std::span<const Body> bodies, Range targets, std::span<const Body> sources,
               double softening, Pulls& pulls) {
  const auto kernel = HWY_DYNAMIC_DISPATCH(add_pulls_in_lanes);
  kernel(bodies.subspan(targets.begin, targets.size()), sources, softening,
         &pulls.pull[targets.begin]);
  for (std::size_t k = targets.begin; k < targets.end; ++k) pulls.sources[k] += sources.size();
}

Pulls pull_directly(std::span<const Body> bodies, double softening) {
  constexpr std::size_t block = 16;  // whole vectors on any instruction set
  constexpr std::size_t pairs_for_a_thread = 32'768;
  Pulls pulls(bodies.size());
  const std::size_t blocks = (bodies.size() + block - 1) / block;
  each_in_parallel(blocks, pairs_for_a_thread / (block * bodies.size() + 1) + 1,
                   [&](std::size_t i) {
                     add_pulls(bodies, {i * block, std::min((i + 1) * block, bodies.size())},
                               bodies, softening, pulls);
                   });
  return pulls;
}

}  // namespace inkfield
#endif
