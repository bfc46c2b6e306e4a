#pragma once

#include <string>
#include <vector>

#include "recipe/recipe.h"

namespace inkfield {

/// What one key's distribution gives over many draws.
struct Histogram {
  std::string key;
  Interval range;
  std::vector<double> shares;      // of equal bins across the range, or of each name
  std::vector<std::string> names;  // for a choice of pens
  double mean = 0;
  double deviation = 0;
};

/// A histogram of some values, from the least to the most.
[[nodiscard]] Histogram histogram_of(const std::vector<double>& values);

/// A histogram for each key that is not a plain number, in the recipe's order, up to `most`.
[[nodiscard]] std::vector<Histogram> histograms_of(const Recipe& recipe, std::size_t most);

}  // namespace inkfield
