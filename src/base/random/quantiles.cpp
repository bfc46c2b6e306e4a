#include "random/quantiles.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace inkfield {

WeightTable::WeightTable(std::span<const double> weights) : starts_{0} {
  const double heaviest = std::ranges::max(weights);  // dividing by it keeps the sum finite
  for (const double weight : weights) starts_.push_back(starts_.back() + weight / heaviest);
  const double total = starts_.back();
  for (double& start : starts_) start /= total;

  std::size_t index = 0;
  for (std::size_t slice = 0; slice < weights.size(); ++slice) {
    const double slice_start = static_cast<double>(slice) / static_cast<double>(weights.size());
    while (starts_[index + 1] <= slice_start) ++index;
    guide_.push_back(index);
  }
}

WeightTable::Pick WeightTable::pick(double uniform) const {
  const auto slice = static_cast<std::size_t>(uniform * static_cast<double>(guide_.size()));
  std::size_t index = guide_[std::min(slice, guide_.size() - 1)];
  while (starts_[index + 1] <= uniform) ++index;
  return {index, std::max(0.0, uniform - starts_[index]) / (starts_[index + 1] - starts_[index])};
}

DensityTable::DensityTable(Curve density) : density_(std::move(density)) {
  const double highest = std::ranges::max(density_, {}, &CurveKey<double>::value).value;
  for (auto& key : density_) key.value /= highest;
  std::vector<double> areas;
  for (std::size_t i = 1; i < density_.size(); ++i) {
    areas.push_back((density_[i - 1].value + density_[i].value) *
                    (density_[i].at - density_[i - 1].at));
  }
  pieces_ = WeightTable(areas);
}

double DensityTable::quantile(double share) const {
  const auto [index, within] = pieces_.pick(std::min(share, std::nextafter(1.0, 0.0)));
  const auto [from, a] = density_[index];
  const auto [to, b] = density_[index + 1];
  // The root of a s + (b - a) s^2 / 2 = within (a + b) / 2, in the form that holds when a = b.
  const double divisor = a + std::sqrt(a * a * (1 - within) + b * b * within);
  const double s = divisor > 0 ? within * (a + b) / divisor : 0;
  return std::min(from + (to - from) * s, to);
}

}  // namespace inkfield
