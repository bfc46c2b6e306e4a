// The sine and cosine of formulas. They have no branch and no fused operation, so that a loop of
// them runs in vector lanes, with the same bits on every processor.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <numbers>

namespace inkfield {

/// Up to this angle, the reduction to a quarter turn loses nothing.
constexpr double largest_quick_angle = 1e6;

/// The sine of an angle and so many quarter turns more: 0 for its sine, and 1 for its cosine.
inline double quick_sine(double radians, std::uint64_t quarters) {
  constexpr double rounder = 0x1.8p52;  // a sum with it keeps only the whole part, in its low bits
  // A quarter turn in two parts. The first is short, so that its multiples are exact.
  constexpr double quarter_high = 0x1.921fb544p0;
  constexpr double quarter_low = 0x1.0b4611a626331p-34;
  constexpr auto inverse_factorials = [] {
    std::array<double, 17> all{1};
    for (std::size_t n = 1; n < all.size(); ++n) all.at(n) = all.at(n - 1) / static_cast<double>(n);
    return all;
  }();
  const auto& f = inverse_factorials;

  const double shifted = radians * (2 / std::numbers::pi) + rounder;
  const double turns = shifted - rounder;
  const double a = radians - turns * quarter_high - turns * quarter_low;
  const double s = a * a;
  const double sine =
      a -
      a * s * (f[3] - s * (f[5] - s * (f[7] - s * (f[9] - s * (f[11] - s * (f[13] - s * f[15]))))));
  const double cosine =
      1 - s * (f[2] -
               s * (f[4] -
                    s * (f[6] - s * (f[8] - s * (f[10] - s * (f[12] - s * (f[14] - s * f[16])))))));
  const std::uint64_t quadrant = std::bit_cast<std::uint64_t>(shifted) + quarters;
  const std::uint64_t is_odd = 0 - (quadrant & 1U);
  const std::uint64_t chosen = (std::bit_cast<std::uint64_t>(cosine) & is_odd) |
                               (std::bit_cast<std::uint64_t>(sine) & ~is_odd);
  return std::bit_cast<double>(chosen ^ ((quadrant & 2U) << 62U));
}

}  // namespace inkfield
