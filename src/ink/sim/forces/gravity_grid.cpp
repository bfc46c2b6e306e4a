#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/forces/gravity_methods.h"

namespace inkfield {
namespace {

/// A cell's row, then its column. They are doubles, because a thin box has more cells than an
/// integer can count.
using Cell = std::pair<double, double>;

/// Sorts the bodies by cell, and returns each body's cell. No empty cell takes any memory.
std::vector<Cell> sort_into_cells(std::span<Body> bodies, double softening,
                                  const Progress& progress) {
  Box box;
  for (const Body& body : bodies) box.include(body.position);
  const double area = box.size().x * box.size().y;
  const double size =
      std::max(2 * softening, 2 * std::sqrt(area / static_cast<double>(bodies.size())));

  std::vector<std::pair<Cell, Body>> placed;
  placed.reserve(bodies.size());
  for (const Body& body : bodies) {
    const Point at = size > 0 ? (body.position - box.low) / size : Point{};
    placed.emplace_back(Cell{std::floor(at.y), std::floor(at.x)}, body);
  }
  std::ranges::stable_sort(placed, progress.less(), &std::pair<Cell, Body>::first);
  std::vector<Cell> cells(bodies.size());
  for (std::size_t k = 0; k < bodies.size(); ++k) std::tie(cells[k], bodies[k]) = placed[k];
  return cells;
}

}  // namespace

Pulls pull_by_grid(std::span<Body> bodies, double softening, const Progress& progress) {
  const std::vector<Cell> cells = sort_into_cells(bodies, softening, progress);
  std::vector<Range> occupied;
  for (std::size_t k = 0; k < cells.size(); ++k) {
    if (k == 0 || cells[k] != cells[k - 1]) occupied.push_back({k, k});
    ++occupied.back().end;
  }

  Pulls pulls(bodies.size());
  each_in_parallel(occupied.size(), 128, [&](std::size_t i) {
    const auto [row, column] = cells[occupied[i].begin];
    auto done = cells.begin();  // so that no row counts twice where adding 1 is lost in rounding
    for (const double near_row : {row - 1, row, row + 1}) {
      const auto first = std::lower_bound(done, cells.end(), Cell{near_row, column - 1});
      done = std::upper_bound(first, cells.end(), Cell{near_row, column + 1});
      const auto sources = bodies.begin() + (first - cells.begin());
      add_pulls(bodies, occupied[i], {{sources, sources + (done - first)}, {}}, softening, pulls,
                progress);
    }
  });
  return pulls;
}

}  // namespace inkfield
