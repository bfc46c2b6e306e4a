#include "sim/forces/curve_kernel.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/forces/curve_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set

#include "sim/forces/neighbours-inl.h"

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

/// The curve's value at each lane's distance. The number of pieces is a constant, so that the
/// search for the right one is unrolled.
template <std::size_t Pieces>
HWY_INLINE Floats curve_at(std::span<const PullCurve::CurvePiece, Pieces> pieces, bool smooth,
                           Floats distance) {
  const Lanes lanes;
  Floats start = hn::Set(lanes, pieces[0].start);
  Floats per_distance = hn::Set(lanes, pieces[0].per_distance);
  Floats value = hn::Set(lanes, pieces[0].value);
  Floats rise = hn::Set(lanes, pieces[0].rise);
  for (const PullCurve::CurvePiece& piece : pieces.subspan(1)) {
    const auto reached = hn::Ge(distance, hn::Set(lanes, piece.start));
    start = hn::IfThenElse(reached, hn::Set(lanes, piece.start), start);
    per_distance = hn::IfThenElse(reached, hn::Set(lanes, piece.per_distance), per_distance);
    value = hn::IfThenElse(reached, hn::Set(lanes, piece.value), value);
    rise = hn::IfThenElse(reached, hn::Set(lanes, piece.rise), rise);
  }
  Floats s = hn::Mul(hn::Sub(distance, start), per_distance);
  s = hn::Min(hn::Max(s, hn::Zero(lanes)), every_lane(1));
  if (smooth) s = hn::Mul(hn::Mul(s, s), hn::Sub(every_lane(3), hn::Add(s, s)));
  return hn::Add(value, hn::Mul(rise, s));
}

double pull_in_lanes(const PullCurve& curve, double distance) {
  return hn::GetLane(
      curve_at<std::dynamic_extent>(curve.pieces, curve.smooth, every_lane(distance)));
}

template <std::size_t Pieces>
LanePoints sum_pulls_of(const PullCurve& curve, const Encounter& encounter) {
  std::array<PullCurve::CurvePiece, Pieces> pieces;
  std::copy_n(curve.pieces.begin(), Pieces, pieces.begin());
  const bool smooth = curve.smooth;
  const Floats least = squared_in_lanes(std::max(curve.min_distance, touching_distance));
  const Floats most = squared_in_lanes(curve.max_distance);
  Floats sum_x = hn::Zero(Lanes());
  Floats sum_y = hn::Zero(Lanes());
  each_candidate_within(encounter, most, [&](Floats dx, Floats dy, Floats squared) HWY_ATTR {
    const auto in_range = hn::And(hn::Ge(squared, least), hn::Le(squared, most));
    const Floats distance = hn::Sqrt(squared);
    const Floats weight =
        hn::IfThenElseZero(in_range, hn::Div(curve_at<Pieces>(pieces, smooth, distance), distance));
    sum_x = hn::Add(sum_x, hn::Mul(dx, weight));
    sum_y = hn::Add(sum_y, hn::Mul(dy, weight));
  });
  LanePoints sums;
  store(sum_x, sum_y, sums);
  return sums;
}

LanePoints sum_pulls_in_lanes(const PullCurve& curve, const Encounter& encounter) {
  constexpr std::array by_pieces{sum_pulls_of<1>, sum_pulls_of<2>, sum_pulls_of<3>, sum_pulls_of<4>,
                                 sum_pulls_of<5>, sum_pulls_of<6>, sum_pulls_of<7>};
  return by_pieces.at(curve.pieces.size() - 1)(curve, encounter);
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(pull_in_lanes);
HWY_EXPORT(sum_pulls_in_lanes);

PullCurve::PullCurve(double nearest, double furthest, const Curve& keys, bool blend_smoothly)
    : min_distance(nearest), max_distance(furthest), smooth(blend_smoothly) {
  constexpr double largest = 1e30;  // instruction sets disagree on the minimum of a NaN
  const double span = furthest - nearest;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const auto [at, value] = keys[i - 1];
    pieces.push_back({static_cast<float>(std::min(nearest + span * at, largest)),
                      static_cast<float>(std::min(1 / (span * (keys[i].at - at)), largest)),
                      static_cast<float>(value), static_cast<float>(keys[i].value - value)});
  }
}

double pull_at(const PullCurve& curve, double distance) {
  return HWY_DYNAMIC_DISPATCH(pull_in_lanes)(curve, distance);
}

LanePoints sum_pulls(const PullCurve& curve, const Encounter& encounter) {
  return HWY_DYNAMIC_DISPATCH(sum_pulls_in_lanes)(curve, encounter);
}

}  // namespace inkfield
#endif
