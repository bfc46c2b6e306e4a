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

template <int Exponent>
HWY_INLINE Floats denominator(Floats dx, Floats dy, Floats squared, bool round) {
  if (!round) return hn::Add(raised<Exponent>(hn::Abs(dx)), raised<Exponent>(hn::Abs(dy)));
  const Floats even_part = raised<Exponent / 2>(squared);
  return Exponent % 2 == 0 ? even_part : hn::Mul(even_part, hn::Sqrt(squared));
}

template <int Exponent>
void directions_for(const MagnetField& field, float* x, float* y, std::size_t count) {
  const Lanes lanes;
  const Floats touching = hn::Set(lanes, static_cast<float>(touching_distance * touching_distance));
  for (std::size_t i = 0; i < count; i += hn::Lanes(lanes)) {
    const Floats px = hn::LoadU(lanes, x + i);
    const Floats py = hn::LoadU(lanes, y + i);
    Floats sx = hn::Zero(lanes);
    Floats sy = hn::Zero(lanes);
    for (const auto& [at, power] : field.poles) {
      const Floats dx = hn::Sub(px, hn::Set(lanes, static_cast<float>(at.x)));
      const Floats dy = hn::Sub(py, hn::Set(lanes, static_cast<float>(at.y)));
      const Floats squared = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
      const Floats weight = hn::IfThenElseZero(
          hn::Ge(squared, touching), hn::Div(hn::Set(lanes, static_cast<float>(power)),
                                             denominator<Exponent>(dx, dy, squared, field.round)));
      sx = hn::Add(sx, hn::Mul(dx, weight));
      sy = hn::Add(sy, hn::Mul(dy, weight));
    }
    // Scaled before it is squared, which would underflow at high exponents.
    const Floats rough = hn::Add(hn::Abs(sx), hn::Abs(sy));
    const auto sound =
        hn::And(hn::Gt(rough, hn::Set(lanes, 1e-25F)), hn::Lt(rough, hn::Set(lanes, 1e35F)));
    const Floats shrink = hn::Div(hn::Set(lanes, 1), rough);
    sx = hn::Mul(sx, shrink);
    sy = hn::Mul(sy, shrink);
    const Floats size = hn::Sqrt(hn::Add(hn::Mul(sx, sx), hn::Mul(sy, sy)));
    hn::StoreU(hn::IfThenElseZero(sound, hn::Div(sx, size)), lanes, x + i);
    hn::StoreU(hn::IfThenElseZero(sound, hn::Div(sy, size)), lanes, y + i);
  }
}

/// Replaces places by directions, or by zero where floats cannot hold the sum. The arrays have
/// room for a multiple of 16.
void directions_in_floats(const MagnetField& field, float* x, float* y, std::size_t count) {
  constexpr std::array by_exponent{directions_for<1>, directions_for<2>, directions_for<3>,
                                   directions_for<4>, directions_for<5>, directions_for<6>,
                                   directions_for<7>, directions_for<8>};
  by_exponent[static_cast<std::size_t>(field.exponent - 1)](field, x, y, count);
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {
namespace {

HWY_EXPORT(directions_in_floats);

/// For worlds too large or too small for floats.
Point direction_in_doubles(const MagnetField& field, Point place) {
  const auto raised = [&](double base) {
    double product = 1;
    for (int i = 0; i < field.exponent; ++i) product *= std::abs(base);
    return product;
  };
  Point sum;
  for (const auto& [at, power] : field.poles) {
    const Point away = place - at;
    if (length(away) < touching_distance) continue;
    sum += away * (power / (field.round ? raised(length(away)) : raised(away.x) + raised(away.y)));
  }
  return sum == Point{} ? sum : unit(sum / (std::abs(sum.x) + std::abs(sum.y)));
}

}  // namespace

void field_directions(const MagnetField& field, std::span<const Point> places, Point* directions) {
  constexpr std::size_t batch = 256;
  std::array<float, batch> x{};
  std::array<float, batch> y{};
  for (std::size_t first = 0; first < places.size(); first += batch) {
    const std::size_t count = std::min(batch, places.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      x[i] = static_cast<float>(places[first + i].x);
      y[i] = static_cast<float>(places[first + i].y);
    }
    HWY_DYNAMIC_DISPATCH(directions_in_floats)(field, x.data(), y.data(), count);
    for (std::size_t i = 0; i < count; ++i) {
      const Point found{x[i], y[i]};
      directions[first + i] =
          found == Point{} ? direction_in_doubles(field, places[first + i]) : found;
    }
  }
}

}  // namespace inkfield
#endif
