#pragma once

#include <array>
#include <cstdint>

#include "geometry/point.h"
#include "random/stream.h"

namespace inkfield {

/// Seeded gradient (Perlin) noise over the plane and time. Its lattice is one unit wide and
/// repeats after 256.
class Noise {
 public:
  struct Sample {
    double value = 0;  // about -1 to 1
    Point slope;       // of the value, along x and y
  };

  explicit Noise(const Stream& stream);

  [[nodiscard]] Sample at(Point p, double time) const;
  [[nodiscard]] double value_at(Point p, double time) const;

 private:
  struct Gradient {
    Point plane;
    double time = 0;
  };

  static constexpr std::size_t period = 256;
  std::array<std::uint8_t, period> shuffled_{};
  std::array<Gradient, period> gradients_{};
  Gradient origin_;  // keeps the lattice, where the noise is always zero, off the world's axes
};

}  // namespace inkfield
