// The passes before this one join, move and cut strokes, so lettering is known by where it lies.

#include <algorithm>
#include <optional>
#include <utility>

#include "geometry/edge_grid.h"
#include "geometry/ruler.h"
#include "geometry/shapes.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

/// An SVG's strokes may have been simplified once already, and its numbers are rounded.
constexpr double least_tolerance_mm = 0.025;

class LetteringFinder {
 public:
  LetteringFinder(const std::vector<Polyline>& lettering, double tolerance_mm)
      : tolerance_mm_(tolerance_mm) {
    for (const Polyline& line : lettering) {
      for (std::size_t i = 1; i < line.size(); ++i) edges_.push_back({line[i - 1], line[i]});
    }
    if (!edges_.empty()) grid_.emplace(edges_, tolerance_mm);
  }

  /// Whether most of a stroke lies on lettering. A crumb that only crosses or touches it does not.
  [[nodiscard]] bool holds(const Polyline& stroke) const {
    if (!grid_) return false;
    constexpr int samples = 8;
    constexpr int most_strays = 2;  // on the gaps that joining has drawn through
    Ruler ruler(stroke);
    int strays = 0;
    for (int i = 0; i < samples && strays <= most_strays; ++i)
      strays += is_near(*grid_, ruler.at((i + 0.5) / samples * ruler.length()).position) ? 0 : 1;
    return strays <= most_strays;
  }

 private:
  [[nodiscard]] bool is_near(const EdgeGrid& grid, Point p) const {
    const std::size_t cell = grid.row_of(p.y) * grid.columns() + grid.column_of(p.x);
    return std::ranges::any_of(grid.edges_in(cell), [&](std::size_t edge) {
      return distance(p, nearest_on(edges_[edge], p)) <= tolerance_mm_;
    });
  }

  double tolerance_mm_;
  std::vector<Segment> edges_;
  std::optional<EdgeGrid> grid_;
};

}  // namespace

Drawing drop_short_strokes(Drawing drawing, double min_length, bool keep_dots,
                           double tolerance_mm) {
  for (Layer& layer : drawing.layers) {
    const LetteringFinder lettering(std::exchange(layer.lettering, {}),
                                    tolerance_mm + least_tolerance_mm);
    std::erase_if(layer.strokes, [&](const Polyline& s) {
      return length(s) < min_length && !(keep_dots && is_dot(s)) && !lettering.holds(s);
    });
  }
  return drawing;
}

}  // namespace inkfield
