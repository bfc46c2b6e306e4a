#include "sim/forces/flock_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/forces/flock_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set

#include "sim/forces/neighbours-inl.h"

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

NeighbourSums sum_neighbours_in_lanes(const Encounter& encounter, double range, double too_close,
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
  NeighbourSums company;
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

using DoubleLanes = hn::CappedTag<double, most_lanes>;
using Doubles = hn::Vec<DoubleLanes>;

/// Replaces the desired direction `wish`, given in `x` and `y`, with the steering
/// limited(unit(wish) * top_speed - velocity, hardest). A zero wish gives zero.
HWY_INLINE void turn_toward(Doubles& x, Doubles& y, Doubles velocity_x, Doubles velocity_y,
                            Doubles top_speed, Doubles hardest) {
  const DoubleLanes lanes;
  const Doubles size = hn::Sqrt(hn::Add(hn::Mul(x, x), hn::Mul(y, y)));
  const auto change = [&](Doubles wish, Doubles velocity) HWY_ATTR {
    const Doubles heading = hn::IfThenElseZero(hn::Gt(size, hn::Zero(lanes)), hn::Div(wish, size));
    return hn::Sub(hn::Mul(heading, top_speed), velocity);
  };
  x = change(x, velocity_x);
  y = change(y, velocity_y);
  const Doubles squared = hn::Add(hn::Mul(x, x), hn::Mul(y, y));
  const Doubles share = hn::IfThenElse(hn::Gt(squared, hn::Mul(hardest, hardest)),
                                       hn::Div(hardest, hn::Sqrt(squared)), hn::Set(lanes, 1));
  const auto is_content = hn::Eq(size, hn::Zero(lanes));
  x = hn::IfThenZeroElse(is_content, hn::Mul(x, share));
  y = hn::IfThenZeroElse(is_content, hn::Mul(y, share));
}

void steer_in_lanes(const Encounter& encounter, std::span<const Urge> urges, const StepState& now,
                    double max_force, std::span<DoublePair> steering) {
  const DoubleLanes lanes;
  const hn::Rebind<float, DoubleLanes> narrow;
  const std::size_t count = encounter.block.size();
  std::array<double, most_lanes> velocity_x;
  std::array<double, most_lanes> velocity_y;
  std::array<double, most_lanes> top_speed;
  for (std::size_t lane = 0; lane < hn::Lanes(Lanes()); ++lane) {
    const std::size_t id = encounter.id(std::min(lane, count - 1));  // spare lanes repeat the last
    velocity_x[lane] = now.velocity[id].x;
    velocity_y[lane] = now.velocity[id].y;
    top_speed[lane] = now.particles->max_speed[id];
  }
  std::array<double, most_lanes> sum_x;
  std::array<double, most_lanes> sum_y;
  for (std::size_t i = 0; i < count; i += hn::Lanes(lanes)) {
    Doubles total_x = hn::Zero(lanes);
    Doubles total_y = total_x;
    for (const Urge& urge : urges) {
      Doubles x = hn::PromoteTo(lanes, hn::LoadU(narrow, &urge.wish.x[i]));
      Doubles y = hn::PromoteTo(lanes, hn::LoadU(narrow, &urge.wish.y[i]));
      turn_toward(x, y, hn::LoadU(lanes, &velocity_x[i]), hn::LoadU(lanes, &velocity_y[i]),
                  hn::LoadU(lanes, &top_speed[i]), hn::Set(lanes, max_force));
      total_x = hn::Add(total_x, hn::Mul(x, hn::Set(lanes, urge.weight)));
      total_y = hn::Add(total_y, hn::Mul(y, hn::Set(lanes, urge.weight)));
    }
    hn::StoreU(total_x, lanes, &sum_x[i]);
    hn::StoreU(total_y, lanes, &sum_y[i]);
  }
  const std::uint32_t* const slots = &encounter.targets->order().slots[encounter.block.begin];
  for (std::size_t lane = 0; lane < count; ++lane)
    steering[slots[lane]] = {sum_x[lane], sum_y[lane]};
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(sum_neighbours_in_lanes);
HWY_EXPORT(toward_nearest_in_lanes);
HWY_EXPORT(steer_in_lanes);

NeighbourSums sum_neighbours(const Encounter& encounter, double range, double too_close,
                             std::span<const FloatPair> velocities) {
  return HWY_DYNAMIC_DISPATCH(sum_neighbours_in_lanes)(encounter, range, too_close, velocities);
}

LanePoints toward_nearest(const Encounter& encounter, double range) {
  return HWY_DYNAMIC_DISPATCH(toward_nearest_in_lanes)(encounter, range);
}

void steer(const Encounter& encounter, std::span<const Urge> urges, const StepState& now,
           double max_force, std::span<DoublePair> steering) {
  HWY_DYNAMIC_DISPATCH(steer_in_lanes)(encounter, urges, now, max_force, steering);
}

}  // namespace inkfield
#endif
