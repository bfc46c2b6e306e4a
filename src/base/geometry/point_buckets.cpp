#include "geometry/point_buckets.h"

#include <algorithm>
#include <cmath>

namespace inkfield {
namespace {

double cell_size_for(Point size, std::size_t points) {
  const double cells = static_cast<double>(points) / 2 + 1;
  const double fitting =
      std::max(std::sqrt(size.x / cells) * std::sqrt(size.y), std::max(size.x, size.y) / cells);
  return fitting > 0 && std::isfinite(fitting) ? fitting : infinity;
}

std::size_t cells_across(double extent, double cell_size) {
  return std::isfinite(cell_size) ? static_cast<std::size_t>(extent / cell_size) + 1 : 1;
}

}  // namespace

PointBuckets::PointBuckets(const Box& box, std::size_t expected_points)
    : low_(box.low),
      cell_size_(cell_size_for(box.size(), expected_points)),
      columns_(cells_across(box.size().x, cell_size_)),
      rows_(cells_across(box.size().y, cell_size_)),
      buckets_(columns_ * rows_) {}

std::size_t PointBuckets::cell(double offset, std::size_t cells) const {
  const double index = offset / cell_size_;
  return index > 0 ? static_cast<std::size_t>(std::min(index, static_cast<double>(cells - 1))) : 0;
}

void PointBuckets::add(Point p) {
  buckets_[cell(p.y - low_.y, rows_) * columns_ + cell(p.x - low_.x, columns_)].push_back(p);
}

double PointBuckets::squared_distance_to(Point p) const {
  const Point offset = p - low_;
  for (double reach = cell_size_;; reach *= 2) {
    const std::size_t left = cell(offset.x - reach, columns_);
    const std::size_t right = cell(offset.x + reach, columns_);
    const std::size_t top = cell(offset.y - reach, rows_);
    const std::size_t bottom = cell(offset.y + reach, rows_);
    double nearest = infinity;
    for (std::size_t row = top; row <= bottom; ++row) {
      for (std::size_t column = left; column <= right; ++column) {
        for (const Point other : buckets_[row * columns_ + column]) {
          nearest = std::min(nearest, dot(other - p, other - p));
        }
      }
    }
    const bool saw_all = right - left + 1 == columns_ && bottom - top + 1 == rows_;
    if (saw_all || nearest <= reach * reach) return nearest;
  }
}

}  // namespace inkfield
