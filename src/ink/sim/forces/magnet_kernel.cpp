#include "sim/forces/magnet_kernel.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/forces/force.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/forces/magnet_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<float, 16>;
using Floats = hn::Vec<Lanes>;

template <int Exponent>
HWY_INLINE Floats raised(Floats base) {
  if constexpr (Exponent == 0) {
    return hn::Set(Lanes(), 1);
  } else if constexpr (Exponent == 1) {
    return base;
  } else if constexpr (Exponent % 2 == 0) {
    return raised<Exponent / 2>(hn::Mul(base, base));
  } else {
    return hn::Mul(base, raised<Exponent - 1>(base));
  }
}

template <int Exponent, bool Round>
HWY_INLINE Floats denominator(Floats dx, Floats dy) {
  if constexpr (Round) {
    const Floats squared = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
    const Floats even_part = raised<Exponent / 2>(squared);
    return Exponent % 2 == 0 ? even_part : hn::Mul(even_part, hn::Sqrt(squared));
  } else if constexpr (Exponent % 2 == 0) {
    return hn::Add(raised<Exponent>(dx), raised<Exponent>(dy));
  } else {
    return hn::Add(raised<Exponent>(hn::Abs(dx)), raised<Exponent>(hn::Abs(dy)));
  }
}

constexpr std::size_t batch = 256;

struct Batch {
  alignas(64) std::array<float, batch> x;
  alignas(64) std::array<float, batch> y;
  alignas(64) std::array<float, batch> least;  // of the denominators
};

/// Replaces each position in the batch with the field's sum there.
template <int Exponent, bool Round>
void sum_field(const MagnetField& field, Batch& b, std::size_t count) {
  const Lanes lanes;
  for (std::size_t i = 0; i < count; i += hn::Lanes(lanes)) {
    const Floats px = hn::Load(lanes, &b.x[i]);
    const Floats py = hn::Load(lanes, &b.y[i]);
    Floats sx = hn::Zero(lanes);
    Floats sy = hn::Zero(lanes);
    Floats least = hn::Set(lanes, 1);
    for (const MagnetField::Pole& pole : field.poles) {
      const Floats dx = hn::Sub(px, hn::Set(lanes, pole.x));
      const Floats dy = hn::Sub(py, hn::Set(lanes, pole.y));
      const Floats below = denominator<Exponent, Round>(dx, dy);
      const Floats weight = hn::Div(hn::Set(lanes, pole.rounded_power), below);
      least = hn::Min(least, below);
      sx = hn::Add(sx, hn::Mul(dx, weight));
      sy = hn::Add(sy, hn::Mul(dy, weight));
    }
    hn::Store(sx, lanes, &b.x[i]);
    hn::Store(sy, lanes, &b.y[i]);
    hn::Store(least, lanes, &b.least[i]);
  }
}

/// Replaces each sum in the batch with its unit direction. Where floats will not do or a magnet may
/// be touched, it writes zero instead and returns false.
bool normalise(Batch& b, std::size_t count, int exponent) {
  const Lanes lanes;
  float touching = 2;
  for (int i = 0; i < exponent; ++i) touching *= static_cast<float>(touching_distance);
  bool all_are_sound = true;
  for (std::size_t i = 0; i < count; i += hn::Lanes(lanes)) {
    // The sums are scaled, since their squares would underflow at high exponents.
    const Floats sx = hn::Mul(hn::Load(lanes, &b.x[i]), hn::Set(lanes, exponent > 4 ? 0x1p30F : 1));
    const Floats sy = hn::Mul(hn::Load(lanes, &b.y[i]), hn::Set(lanes, exponent > 4 ? 0x1p30F : 1));
    const Floats squared = hn::Add(hn::Mul(sx, sx), hn::Mul(sy, sy));
    const auto sound = hn::And(
        hn::And(hn::Gt(squared, hn::Set(lanes, 1e-30F)), hn::Lt(squared, hn::Set(lanes, 1e37F))),
        hn::Gt(hn::Load(lanes, &b.least[i]), hn::Set(lanes, touching)));
    const Floats scale = hn::Div(hn::Set(lanes, 1), hn::Sqrt(squared));
    hn::Store(hn::IfThenElseZero(sound, hn::Mul(sx, scale)), lanes, &b.x[i]);
    hn::Store(hn::IfThenElseZero(sound, hn::Mul(sy, scale)), lanes, &b.y[i]);
    all_are_sound = all_are_sound && hn::AllTrue(lanes, sound);
  }
  return all_are_sound;
}

template <bool Round>
constexpr std::array by_exponent{sum_field<1, Round>, sum_field<2, Round>, sum_field<3, Round>,
                                 sum_field<4, Round>, sum_field<5, Round>, sum_field<6, Round>,
                                 sum_field<7, Round>, sum_field<8, Round>};

/// Adds the drift for one batch of particles. The plain loops here are for the compiler to
/// vectorise.
void add_batch(const MagnetField& field, std::span<const Point> places, const double* powers,
               Point* HWY_RESTRICT drifts) {
  const std::size_t count = places.size();
  Batch b;
  for (std::size_t i = 0; i < count; ++i) {
    b.x[i] = static_cast<float>(places[i].x);
    b.y[i] = static_cast<float>(places[i].y);
  }
  for (std::size_t i = count; i % hn::Lanes(Lanes()) != 0; ++i) {
    b.x[i] = b.x[0];
    b.y[i] = b.y[0];
  }
  (field.round ? by_exponent<true>
               : by_exponent<false>)[static_cast<std::size_t>(field.exponent - 1)](field, b, count);
  if (!normalise(b, count, field.exponent)) {
    for (std::size_t i = 0; i < count; ++i) {
      if (b.x[i] != 0 || b.y[i] != 0) continue;
      const Point exact = direction_in_doubles(field, places[i]);
      b.x[i] = static_cast<float>(exact.x);
      b.y[i] = static_cast<float>(exact.y);
    }
  }
  const double if_negative = field.uses_signs ? -1 : 1;
  const Point drift = field.drift;
  std::int64_t not_positive = 0;
  for (std::size_t i = 0; i < count; ++i) not_positive += powers[i] > 0 ? 0 : 1;
  if (not_positive == 0) {
    for (std::size_t i = 0; i < count; ++i) drifts[i] += rotated({b.x[i], b.y[i]}, drift);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (powers[i] != 0)
      drifts[i] += rotated({b.x[i], b.y[i]}, drift) * (powers[i] < 0 ? if_negative : 1);
  }
}

void add_drift_in_lanes(const MagnetField& field, std::span<const Point> places,
                        const double* powers, Point* drifts) {
  for (std::size_t first = 0; first < places.size(); first += batch)
    add_batch(field, places.subspan(first, std::min(batch, places.size() - first)), powers + first,
              drifts + first);
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(add_drift_in_lanes);

Point direction_in_doubles(const MagnetField& field, Point place) {
  const auto raised = [&](double base) {
    double product = 1;
    for (int i = 0; i < field.exponent; ++i) product *= std::abs(base);
    return product;
  };
  Point sum;
  for (const MagnetField::Pole& pole : field.poles) {
    const Point away = place - pole.at;
    if (length(away) < touching_distance) continue;
    sum += away *
           (pole.power / (field.round ? raised(length(away)) : raised(away.x) + raised(away.y)));
  }
  return sum == Point{} ? sum : unit(sum / (std::abs(sum.x) + std::abs(sum.y)));
}

void add_drift(const MagnetField& field, std::span<const Point> places, const double* powers,
               Point* drifts) {
  HWY_DYNAMIC_DISPATCH(add_drift_in_lanes)(field, places, powers, drifts);
}

}  // namespace inkfield
#endif
