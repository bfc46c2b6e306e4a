#include "sim/forces/flock_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/forces/flock_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set

#include "sim/forces/neighbours-inl.h"

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

Company survey_in_lanes(const Encounter& encounter, double range, double too_close,
                        std::span<const FloatPair> velocities) {
  const Lanes lanes;
  const Floats touching = squared_in_lanes(touching_distance);
  const Floats seen = squared_in_lanes(range);
  const Floats crowded = squared_in_lanes(std::min(too_close, range));
  Floats away_x = hn::Zero(lanes);
  Floats away_y = away_x;
  Floats velocity_x = away_x;
  Floats velocity_y = away_x;
  Floats offset_x = away_x;
  Floats offset_y = away_x;
  each_candidate(encounter, [&](std::size_t source, Floats dx, Floats dy, Floats squared) HWY_ATTR {
    const auto apart = hn::Ge(squared, touching);
    const auto near = hn::And(apart, hn::Lt(squared, seen));
    offset_x = hn::Add(offset_x, hn::IfThenElseZero(near, dx));
    offset_y = hn::Add(offset_y, hn::IfThenElseZero(near, dy));
    velocity_x =
        hn::Add(velocity_x, hn::IfThenElseZero(near, hn::Set(lanes, velocities[source].x)));
    velocity_y =
        hn::Add(velocity_y, hn::IfThenElseZero(near, hn::Set(lanes, velocities[source].y)));
    const Floats weight = hn::IfThenElseZero(hn::And(apart, hn::Lt(squared, crowded)),
                                             hn::Div(every_lane(1), squared));
    away_x = hn::Sub(away_x, hn::Mul(dx, weight));
    away_y = hn::Sub(away_y, hn::Mul(dy, weight));
  });
  Company company;
  store(away_x, away_y, company.away);
  store(velocity_x, velocity_y, company.velocity);
  store(offset_x, offset_y, company.offset);
  return company;
}

LanePoints toward_nearest_in_lanes(const Encounter& encounter, double range) {
  const Floats touching = squared_in_lanes(touching_distance);
  Floats least = squared_in_lanes(range);
  Floats best_x = hn::Zero(Lanes());
  Floats best_y = best_x;
  each_candidate(encounter,
                 [&](std::size_t /*source*/, Floats dx, Floats dy, Floats squared) HWY_ATTR {
                   const auto nearer = hn::And(hn::Ge(squared, touching), hn::Lt(squared, least));
                   least = hn::IfThenElse(nearer, squared, least);
                   best_x = hn::IfThenElse(nearer, dx, best_x);
                   best_y = hn::IfThenElse(nearer, dy, best_y);
                 });
  LanePoints offsets;
  store(best_x, best_y, offsets);
  return offsets;
}

/// limited(unit(wish) * top_speed - velocity, max_force), or zero where there is no wish.
void steer_in_lanes(Helms& helms, std::size_t count, double max_force) {
  const hn::CappedTag<double, 8> lanes;
  const auto zero = hn::Zero(lanes);
  const auto hardest = hn::Set(lanes, max_force);
  for (std::size_t i = 0; i < count; i += hn::Lanes(lanes)) {
    const auto wish_x = hn::LoadU(lanes, &helms.x[i]);
    const auto wish_y = hn::LoadU(lanes, &helms.y[i]);
    const auto top_speed = hn::LoadU(lanes, &helms.top_speed[i]);
    const auto size = hn::Sqrt(hn::Add(hn::Mul(wish_x, wish_x), hn::Mul(wish_y, wish_y)));
    const auto change = [&](auto wish, const double* velocity) HWY_ATTR {
      const auto heading = hn::IfThenElseZero(hn::Gt(size, zero), hn::Div(wish, size));
      return hn::Sub(hn::Mul(heading, top_speed), hn::LoadU(lanes, velocity));
    };
    const auto x = change(wish_x, &helms.velocity_x[i]);
    const auto y = change(wish_y, &helms.velocity_y[i]);
    const auto squared = hn::Add(hn::Mul(x, x), hn::Mul(y, y));
    const auto share = hn::IfThenElse(hn::Gt(squared, hn::Mul(hardest, hardest)),
                                      hn::Div(hardest, hn::Sqrt(squared)), hn::Set(lanes, 1));
    const auto is_content = hn::Eq(size, zero);
    hn::StoreU(hn::IfThenZeroElse(is_content, hn::Mul(x, share)), lanes, &helms.x[i]);
    hn::StoreU(hn::IfThenZeroElse(is_content, hn::Mul(y, share)), lanes, &helms.y[i]);
  }
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(survey_in_lanes);
HWY_EXPORT(toward_nearest_in_lanes);
HWY_EXPORT(steer_in_lanes);

Company survey(const Encounter& encounter, double range, double too_close,
               std::span<const FloatPair> velocities) {
  return HWY_DYNAMIC_DISPATCH(survey_in_lanes)(encounter, range, too_close, velocities);
}

LanePoints toward_nearest(const Encounter& encounter, double range) {
  return HWY_DYNAMIC_DISPATCH(toward_nearest_in_lanes)(encounter, range);
}

void steer(Helms& helms, std::size_t count, double max_force) {
  HWY_DYNAMIC_DISPATCH(steer_in_lanes)(helms, count, max_force);
}

}  // namespace inkfield
#endif
