#pragma once

// Functions that give the same bits on every processor. The C library's do not, so nothing that
// shapes a picture may call std::sin, std::log or the like. std::sqrt is exact, and safe.
namespace inkfield::portable {

struct SineCosine {
  double sine = 0;
  double cosine = 1;
};

/// The sine and cosine of an angle. Both are exact at multiples of 90 degrees.
[[nodiscard]] SineCosine sine_cosine(double degrees);
[[nodiscard]] double log(double x);
[[nodiscard]] double exp(double x);
/// Raises `base`, which must be zero or more, to `exponent`.
[[nodiscard]] double pow(double base, double exponent);

}  // namespace inkfield::portable
