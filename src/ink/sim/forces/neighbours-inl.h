// What the neighbour kernels share. Highway includes this once for each instruction set.
#if defined(INKFIELD_NEIGHBOURS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INKFIELD_NEIGHBOURS_INL_H
#undef INKFIELD_NEIGHBOURS_INL_H
#else
#define INKFIELD_NEIGHBOURS_INL_H
#endif

#include <hwy/highway.h>

#include "sim/forces/force.h"
#include "sim/forces/neighbours.h"

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<float, most_lanes>;
using Floats = hn::Vec<Lanes>;

HWY_INLINE Floats every_lane(double value) { return hn::Set(Lanes(), static_cast<float>(value)); }

HWY_INLINE Floats squared_in_lanes(double distance) {
  return every_lane(std::min(distance * distance, 1e38));
}

/// The shortest way round a torus, for an offset of at most one period.
HWY_INLINE Floats nearest_image(Floats offset, Floats period, Floats half_period) {
  return hn::Sub(offset, hn::IfThenElseZero(hn::Gt(hn::Abs(offset), half_period),
                                            hn::CopySignToAbs(period, offset)));
}

/// Calls `visit(source, dx, dy, squared_distance)` for each candidate in turn, with the offsets
/// from every lane's target to that source.
template <class Visit>
HWY_INLINE void each_candidate(const Encounter& encounter, const Visit& visit) {
  const Lanes lanes;
  const Floats x = hn::LoadU(lanes, encounter.targets->order().x.data() + encounter.block.begin);
  const Floats y = hn::LoadU(lanes, encounter.targets->order().y.data() + encounter.block.begin);
  const float* const source_x = encounter.sources->order().x.data();
  const float* const source_y = encounter.sources->order().y.data();
  const bool torus = encounter.period.x > 0;
  const Floats width = every_lane(encounter.period.x);
  const Floats height = every_lane(encounter.period.y);
  const Floats half_width = every_lane(encounter.period.x / 2);
  const Floats half_height = every_lane(encounter.period.y / 2);
  for (const Range run : encounter.runs) {
    for (std::size_t source = run.begin; source < run.end; ++source) {
      Floats dx = hn::Sub(hn::Set(lanes, source_x[source]), x);
      Floats dy = hn::Sub(hn::Set(lanes, source_y[source]), y);
      if (torus) {
        dx = nearest_image(dx, width, half_width);
        dy = nearest_image(dy, height, half_height);
      }
      visit(source, dx, dy, hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)));
    }
  }
}

/// Like `each_candidate`, but without `source`, and for only the candidates that are within a
/// squared distance of some target. They are picked out a batch at a time, since a branch for each
/// would often be mispredicted.
template <class Visit>
HWY_INLINE void each_candidate_within(const Encounter& encounter, Floats most, const Visit& visit) {
  constexpr std::size_t batch = 64;
  const Lanes lanes;
  const std::size_t width = hn::Lanes(lanes);
  alignas(64) std::array<float, 3 * batch * most_lanes> kept;
  std::size_t count = 0;
  const auto visit_kept = [&]() HWY_ATTR {
    for (const float* at = kept.data(); count > 0; --count, at += 3 * width)
      visit(hn::Load(lanes, at), hn::Load(lanes, at + width), hn::Load(lanes, at + 2 * width));
  };
  each_candidate(encounter,
                 [&](std::size_t /*source*/, Floats dx, Floats dy, Floats squared) HWY_ATTR {
                   float* const at = &kept[3 * width * count];
                   hn::Store(dx, lanes, at);
                   hn::Store(dy, lanes, at + width);
                   hn::Store(squared, lanes, at + 2 * width);
                   count += hn::AllFalse(lanes, hn::Le(squared, most)) ? 0 : 1;
                   if (count == batch) visit_kept();
                 });
  visit_kept();
}

HWY_INLINE void store(Floats x, Floats y, LanePoints& points) {
  hn::StoreU(x, Lanes(), points.x.data());
  hn::StoreU(y, Lanes(), points.y.data());
}

}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
