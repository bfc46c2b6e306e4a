#include "shape/silhouette.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "geometry/thinner.h"
#include "image/distance.h"
#include "image/level_lines.h"

namespace inkfield {
namespace {

constexpr double silhouette_tolerance_mm = 0.01;

/// The rings round the cells whose values are below `level`. None of those may lie on the grid's
/// border.
Rings rings_below(const Grid& grid, float level, const Progress& progress) {
  Rings rings;
  for (const Polyline& line : level_lines(grid, level, infinity, progress)) {
    Thinner thinner(line.front());
    Polyline& ring = rings.emplace_back(1, thinner.tip());
    for (const Point p : std::span(line).subspan(1)) {
      if (const auto chord = thinner.add(p, silhouette_tolerance_mm)) ring.push_back(chord->to);
    }
  }
  return rings;
}

}  // namespace

Silhouette silhouette_of(const std::vector<Polyline>& lines, double margin_mm, double gap_mm,
                         const Progress& progress) {
  if (lines.empty()) return {};
  // The lines are thickened until the gaps close, and what is too much is taken off again.
  constexpr double most_cells = 1.2e7;
  const double wanted_mm = std::max({margin_mm, gap_mm / 2, 0.3});
  const Point size = bounds(lines).grown(wanted_mm).size();
  const double cell_mm =
      std::max(std::clamp(wanted_mm / 4, 0.1, 0.4), std::sqrt(size.x * size.y / most_cells));
  const double reach_mm = std::max(wanted_mm, 2 * cell_mm);
  const Grid distances =
      distances_to(lines, bounds(lines).grown(reach_mm + 2 * cell_mm), cell_mm, progress);
  const Rings thickened = rings_below(distances, static_cast<float>(reach_mm), progress);
  // The grid cuts corners off curves, and the margin is promised.
  const double error_mm = silhouette_tolerance_mm + cell_mm * cell_mm / (2 * reach_mm);
  return {filled(thickened, FillRule::positive, progress), margin_mm + error_mm - reach_mm};
}

}  // namespace inkfield
