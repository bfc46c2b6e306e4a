#include "drawing/lettering_finder.h"

#include <algorithm>

#include "geometry/ruler.h"

namespace inkfield {
namespace {

/// An SVG's strokes may have been simplified once already, and its numbers are rounded.
constexpr double least_tolerance_mm = 0.025;

}  // namespace

LetteringFinder::LetteringFinder(const std::vector<Polyline>& lettering, double moved_mm)
    : tolerance_mm_(moved_mm + least_tolerance_mm) {
  for (const Polyline& line : lettering) {
    for (std::size_t i = 1; i < line.size(); ++i) edges_.push_back({line[i - 1], line[i]});
  }
  if (!edges_.empty()) grid_.emplace(edges_, tolerance_mm_);
}

bool LetteringFinder::holds(const Polyline& stroke) const {
  if (!grid_) return false;
  constexpr int samples = 8;
  constexpr int most_strays = 2;  // on the gaps that joining has drawn through
  Ruler ruler(stroke);
  int strays = 0;
  for (int i = 0; i < samples && strays <= most_strays; ++i)
    strays += is_near(*grid_, ruler.at((i + 0.5) / samples * ruler.length()).position) ? 0 : 1;
  return strays <= most_strays;
}

bool LetteringFinder::is_near(const EdgeGrid& grid, Point p) const {
  const std::size_t cell = grid.row_of(p.y) * grid.columns() + grid.column_of(p.x);
  return std::ranges::any_of(grid.edges_in(cell), [&](std::size_t edge) {
    return distance(p, nearest_on(edges_[edge], p)) <= tolerance_mm_;
  });
}

}  // namespace inkfield
