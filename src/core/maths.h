#pragma once

// Functions that give the same bits on every processor. The C library's do not, so nothing that
// shapes a picture may call std::sin, std::log and their kin. std::sqrt is exact, and safe.
namespace inkfield::portable {

struct SineCosine {
  double sine = 0;
  double cosine = 1;
};

/// Exact at multiples of 90 degrees.
[[nodiscard]] SineCosine sine_cosine(double degrees);
[[nodiscard]] double log(double x);
[[nodiscard]] double exp(double x);
/// For a base of zero or more.
[[nodiscard]] double pow(double base, double exponent);

}  // namespace inkfield::portable
