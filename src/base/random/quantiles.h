#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "geometry/curve.h"

namespace inkfield {

/// Turns a uniform number into a weighted pick, in constant time on average. A higher number never
/// gives an earlier pick, so a small change of weights moves few picks.
class WeightTable {
 public:
  struct Pick {
    std::size_t index = 0;
    double within = 0;  // how far into that index's share the number fell, 0 to 1
  };

  WeightTable() = default;
  /// Builds the table. No weight may be negative, and one must be positive.
  explicit WeightTable(std::span<const double> weights);

  /// Picks an index by `uniform`, which must be at least 0 and below 1.
  [[nodiscard]] Pick pick(double uniform) const;

 private:
  std::vector<double> starts_;      // of each share; then 1
  std::vector<std::size_t> guide_;  // the first pick in each equal slice of 0 to 1; one per weight
};

/// The exact inverse of a piecewise-linear density's cumulative curve.
class DensityTable {
 public:
  DensityTable() = default;
  explicit DensityTable(Curve density);

  /// The value below which `share` of the draws fall.
  [[nodiscard]] double quantile(double share) const;

 private:
  Curve density_;
  WeightTable pieces_;
};

}  // namespace inkfield
