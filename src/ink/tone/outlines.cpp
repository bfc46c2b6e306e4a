#include "tone/outlines.h"

#include <algorithm>
#include <cmath>

#include "geometry/smooth.h"
#include "image/flow_field.h"
#include "tone/line.h"

namespace inkfield {
namespace {

/// The way along the edges at each cell. All lengths in this file are in cells.
FlowField edge_flow(const Grid& picture, const Progress& progress) {
  FlowField flow{picture, picture};
  each_in_parallel(picture.rows, 16, progress.silent(), [&](std::size_t y) {
    const auto above = picture.row(y > 0 ? y - 1 : y);
    const auto below = picture.row(std::min(y + 1, picture.rows - 1));
    const auto own = picture.row(y);
    for (std::size_t x = 0; x < picture.columns; ++x) {
      const Point slope{own[std::min(x + 1, picture.columns - 1)] - own[x > 0 ? x - 1 : x],
                        below[x] - above[x]};
      const Point doubled = rotated(slope, slope) * -1;
      flow.cosine.row(y)[x] = static_cast<float>(doubled.x);
      flow.sine.row(y)[x] = static_cast<float>(doubled.y);
    }
  });
  return {blurred(flow.cosine, 2, progress), blurred(flow.sine, 2, progress)};
}

class RidgeTracer {
 public:
  RidgeTracer(const Grid& darkness, const Grid& welcome, double readiness, const Progress& progress)
      : is_taken_(darkness.values.size()) {
    const Grid sharp = blurred(darkness, 1.1, progress);
    const Grid soft = blurred(darkness, 1.9, progress);
    const Grid round = blurred(darkness, 4, progress);
    flow_ = edge_flow(sharp, progress);
    // The eye judges a contrast against the light round it, but a line on black would not show.
    ridges_ = grid_like(sharp, progress, [&](std::size_t x, std::size_t y) {
      const float shows = std::clamp((0.9F - round.row(y)[x]) / 0.2F, 0.0F, 1.0F);
      return (sharp.row(y)[x] - soft.row(y)[x]) / (1.35F - soft.row(y)[x]) * shows;
    });
    // In hair or leaves, a ridge must stand out from the others.
    const Grid texture = blurred(
        grid_like(ridges_, progress,
                  [&](std::size_t x, std::size_t y) { return std::abs(ridges_.row(y)[x]); }),
        12, progress);
    bars_ = grid_like(texture, progress, [&](std::size_t x, std::size_t y) {
      const auto eagerness = static_cast<float>(readiness) * welcome.row(y)[x] + 1e-6F;
      return (0.009F + 0.8F * texture.row(y)[x]) / eagerness;
    });
  }

  [[nodiscard]] std::vector<Polyline> trace(const Progress& progress) {
    std::vector<std::pair<float, std::size_t>> starts;
    for (std::size_t i = 0; i < ridges_.values.size(); ++i) {
      if (ridges_.values[i] > 1.3F * bars_.values[i]) starts.emplace_back(-ridges_.values[i], i);
    }
    std::ranges::sort(starts, progress.less());
    std::vector<Polyline> lines;
    std::vector<bool> was_tried(is_taken_.size());
    for (const auto& [height, cell] : starts) {
      if (is_taken_[cell] || was_tried[cell]) continue;
      progress.check();
      const Point start = ridges_.middle_of(cell % ridges_.columns, cell / ridges_.columns);
      const Point heading = flow_.along(start, unit({1, 0.3}));
      Polyline line{onto_ridge(start, heading)};
      double merit = extend(line, heading * -1);
      std::ranges::reverse(line);
      merit += extend(line, heading);
      const bool is_kept = merit > least_merit && line.size() > 7;
      mark(line, is_kept ? is_taken_ : was_tried);
      if (is_kept) lines.push_back(smoothed(std::move(line), 6));
    }
    return lines;
  }

 private:
  static constexpr double least_merit = 0.26;

  [[nodiscard]] double height_at(Point p, Point heading) const {
    return (ridges_.at(p - heading * 1.5) + ridges_.at(p) + ridges_.at(p + heading * 1.5)) / 3;
  }

  [[nodiscard]] Point onto_ridge(Point p, Point heading) const {
    const Point aside = quarter_turn(heading);
    const double left = height_at(p - aside, heading);
    const double right = height_at(p + aside, heading);
    const double bend = std::max(2 * height_at(p, heading) - left - right, 1e-4);
    return p + aside * std::clamp((right - left) / (2 * bend), -0.4, 0.4);
  }

  [[nodiscard]] std::size_t cell_of(Point p) const {
    return static_cast<std::size_t>(p.y) * ridges_.columns + static_cast<std::size_t>(p.x);
  }

  /// It goes on over a short gap, and ends where it has gained the most. Returns that gain.
  double extend(Polyline& line, Point heading) const {
    const Box inner = ridges_.box.grown(-1.5);
    double gain = 0;
    double best = 0;
    std::size_t best_size = line.size();
    while (line.size() < 4000 && gain > best - 0.025) {
      const Point next = flow_.along(line.back() + heading * 0.5, heading);
      const Point p = onto_ridge(line.back() + next, next);
      if (dot(next, heading) < 0.86 || !inner.contains(p) || is_taken_[cell_of(p)]) break;
      const auto is_near = [&](Point earlier) { return dot(earlier - p, earlier - p) < 1; };
      if (line.size() > 6 && std::any_of(line.begin(), line.end() - 5, is_near)) break;
      line.push_back(p);
      heading = next;
      gain += std::min(height_at(p, heading), 0.09) - 0.75 * bars_.at(p);
      if (gain > best) best_size = line.size();
      best = std::max(best, gain);
    }
    line.resize(best_size);
    return best;
  }

  void mark(const Polyline& line, std::vector<bool>& cells) const {
    const Box inner = ridges_.box.grown(-0.1);
    for (const Point p : line) {
      for (int i = 0; i < 9; ++i) {
        const int row = i / 3;
        cells[cell_of(inner.nearest(p + Point{i % 3 - 1.0, row - 1.0} * 1.1))] = true;
      }
    }
  }

  FlowField flow_;
  Grid ridges_;
  Grid bars_;  // what a ridge must pass
  std::vector<bool> is_taken_;
};

}  // namespace

std::vector<Polyline> outlines_of(const Grid& darkness, const Grid& welcome, double nib_mm,
                                  double readiness, const Progress& progress) {
  // A larger sheet has the same lines, and not those of every pore.
  const Box& box = darkness.box;
  const Grid cells =
      zero_grid(box, std::max(1.25 * nib_mm, std::sqrt(box.size().x * box.size().y) / 560));
  if (std::min(cells.columns, cells.rows) < 8) return {};
  const auto in_cells = [&](const Grid& grid) {
    Grid own({{}, {static_cast<double>(cells.columns), static_cast<double>(cells.rows)}},
             cells.columns, cells.rows);
    own.values = resampled(grid, box, cells.columns, cells.rows, progress).values;
    return own;
  };
  std::vector<Polyline> lines =
      RidgeTracer(in_cells(darkness), in_cells(welcome), readiness, progress).trace(progress);
  for (Polyline& line : lines) {
    for (Point& p : line) p = box.low + Point{p.x * cells.cell_size().x, p.y * cells.cell_size().y};
  }
  return lines;
}

Grid shares_inked_by(const std::vector<Polyline>& lines, const Grid& cells, double nib_mm,
                     const Progress& progress) {
  Grid ink = grid_like(cells, progress, [](std::size_t /*x*/, std::size_t /*y*/) { return 0.0F; });
  const double step_mm = nib_mm / 2;
  const auto share =
      static_cast<float>(step_mm * nib_mm * ink.cells_per_unit.x * ink.cells_per_unit.y);
  for (const Polyline& line : lines) {
    const SampleList places = paced(line, step_mm);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Point p = ink.box.nearest(places[i]) - ink.box.low;
      ink.row(
          std::min(static_cast<std::size_t>(p.y * ink.cells_per_unit.y), ink.rows - 1))[std::min(
          static_cast<std::size_t>(p.x * ink.cells_per_unit.x), ink.columns - 1)] += share;
    }
  }
  return ink;
}

Grid target_left_by(const std::vector<Polyline>& lines, const Grid& target, double nib_mm,
                    const Progress& progress) {
  const Grid ink =
      blurred(shares_inked_by(lines, target, nib_mm, progress), 2.5 * nib_mm, progress);
  // Lines that cross an outline add no ink there.
  return grid_like(target, progress, [&](std::size_t x, std::size_t y) {
    const float own = std::min(ink.row(y)[x], 0.9F);
    return std::max((target.row(y)[x] - own) / (1 - own), 0.0F);
  });
}

}  // namespace inkfield
