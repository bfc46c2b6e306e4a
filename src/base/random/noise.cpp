#include "random/noise.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace inkfield {
namespace {

/// A lattice corner's index, offset and blending weight along one axis.
struct Corner {
  std::size_t index;
  double offset;  // from the corner
  double weight;
  double weight_slope;
};

/// The corners below and above `at`, blended by 6s^5 - 15s^4 + 10s^3 so that the slope is smooth.
std::array<Corner, 2> corners(double at) {
  if (!(std::abs(at) < 1e15)) at = 0;
  const double below = std::floor(at);
  const auto index = static_cast<std::size_t>(static_cast<std::int64_t>(below));
  const double s = at - below;
  const double weight = s * s * s * (s * (s * 6 - 15) + 10);
  const double slope = 30 * s * s * (s - 1) * (s - 1);
  return {Corner{index, s, 1 - weight, -slope}, Corner{index + 1, s - 1, weight, slope}};
}

}  // namespace

Noise::Noise(const Stream& stream) {
  std::iota(shuffled_.begin(), shuffled_.end(), std::uint8_t{0});
  for (std::size_t i = 0; i < period; ++i) {
    const auto other = static_cast<std::size_t>(stream.uniform(i) * static_cast<double>(i + 1));
    std::swap(shuffled_[i], shuffled_[other]);
    // Gradients are uniform over a sphere, whose radius brings the noise's extremes close to 1.
    constexpr double size = 1.5;
    const auto [height, bearing] = stream.pair(i, 1);
    const double z = 2 * height - 1;
    gradients_[i] = {direction(360 * bearing) * (size * std::sqrt(1 - z * z)), size * z};
  }
  const auto [x, y] = stream.pair(0, 2);
  origin_ = {{x, y}, stream.pair(0, 3)[0]};
}

Noise::Sample Noise::at(Point p, double time) const {
  const auto xs = corners(p.x + origin_.plane.x);
  const auto ys = corners(p.y + origin_.plane.y);
  Sample sum;
  for (const Corner& t : corners(time + origin_.time)) {
    for (const Corner& y : ys) {
      const std::size_t row = shuffled_[(shuffled_[t.index % period] + y.index) % period];
      for (const Corner& x : xs) {
        const Gradient& gradient = gradients_[(row + x.index) % period];
        const double ramp = dot(gradient.plane, {x.offset, y.offset}) + gradient.time * t.offset;
        const double weight = x.weight * y.weight * t.weight;
        const Point weight_slope =
            Point{x.weight_slope * y.weight, x.weight * y.weight_slope} * t.weight;
        sum.value += weight * ramp;
        sum.slope += gradient.plane * weight + weight_slope * ramp;
      }
    }
  }
  return sum;
}

// Inlined here, the slope is never worked out.
[[gnu::flatten]] double Noise::value_at(Point p, double time) const { return at(p, time).value; }

}  // namespace inkfield
