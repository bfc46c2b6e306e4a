#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>
#include "core/parallel.h"
#include "geometry/point.h"

namespace inkfield {

/// Places with ink, as a view of two lists of coordinates.
struct Samples {
  std::span<const float> x;
  std::span<const float> y;

  [[nodiscard]] std::size_t size() const { return x.size(); }
  [[nodiscard]] Point operator[](std::size_t i) const { return {x[i], y[i]}; }
  [[nodiscard]] Samples part(Range range) const {
    return {x.subspan(range.begin, range.size()), y.subspan(range.begin, range.size())};
  }
};

/// Places, kept as the kernels want them.
struct SampleList {
  std::vector<float> x;
  std::vector<float> y;

  [[nodiscard]] std::size_t size() const { return x.size(); }
  [[nodiscard]] Point operator[](std::size_t i) const { return {x[i], y[i]}; }
  [[nodiscard]] Samples all() const { return {x, y}; }

  void push_back(Point p) {
    x.push_back(static_cast<float>(p.x));
    y.push_back(static_cast<float>(p.y));
  }
};

/// Tone is carried on for so many nibs past a photo's edge, and cut off afterwards. The edge is
/// then as dark as the rest, and crisp.
constexpr double bleed_nibs = 9;

/// The space that tone is worked out in. Its unit is the nib's width, so that one set of constants
/// serves every pen, and its origin lies a little above and to the left of the photo.
struct NibSpace {
  Point origin_mm;
  double nib_mm = 1;
  Box photo;  // in nibs, with its bleed

  [[nodiscard]] Point to_nibs(Point mm) const { return (mm - origin_mm) / nib_mm; }
  [[nodiscard]] Point to_mm(Point nibs) const { return origin_mm + nibs * nib_mm; }
};

/// Sorts places into strips. Work on neighbours, done in this order, finds the grids in the cache.
inline std::pair<int, float> strip_order(Samples samples) {
  const std::size_t middle = samples.size() / 2;
  return {static_cast<int>(samples.y[middle] / 256), samples.x[middle]};
}

}  // namespace inkfield
