#include "paths/ink/coats.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include "geometry/capsule.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

/// For each vertex, whether the line bends enough round it to stay over a point for a whole width.
std::vector<bool> bent_vertices(const Polyline& stroke, double width) {
  std::vector<double> along(stroke.size());
  std::vector<double> turned(stroke.size());  // up to and with each vertex
  Point heading;
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    const double mm = distance(stroke[i - 1], stroke[i]);
    const Point next = mm > 0 ? (stroke[i] - stroke[i - 1]) / mm : heading;
    along[i] = along[i - 1] + mm;
    if (heading != Point{}) turned[i - 1] += angle_bound(heading, next);
    turned[i] = turned[i - 1];
    heading = next;
  }
  const double gentle = gentle_turn(width, std::min(nib_allowance, width / 2));
  std::vector<bool> is_bent(stroke.size());
  for (std::size_t i = 1, before = 0, last = 0; i + 1 < stroke.size(); ++i) {
    while (along[before + 1] < along[i] - width) ++before;
    while (last + 1 < stroke.size() && along[last + 1] <= along[i] + width) ++last;
    is_bent[i] = turned[last] - turned[before] > gentle;
  }
  return is_bent;
}

/// Counts the coats of one pen's strokes at each sample point, exactly.
class CoatCounter {
 public:
  CoatCounter(CoatRaster& coats, const SampleGrid& grid, double width_mm)
      : coats_(&coats),
        grid_(grid),
        width_(width_mm / grid.pitch),
        radius_(std::max(width_mm - nib_allowance, width_mm / 2) / 2 / grid.pitch),
        side_(std::bit_ceil(static_cast<std::size_t>(width_) + 2)),
        stays_(side_ * side_),
        next_stays_(stays_) {}

  void add(const Polyline& stroke, const Progress& progress) {
    if (stroke.size() == 2 && is_dot(stroke)) {
      add_arrivals(stroke, 1);
      return;
    }
    const std::vector<bool> is_bent = bent_vertices(stroke, width_ * grid_.pitch);
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      progress.check();
      const Segment segment{grid_.in_samples(stroke[i - 1]), grid_.in_samples(stroke[i])};
      add_arrivals(stroke, i);
      if (!is_bent[i - 1] && is_bent[i]) std::ranges::fill(stays_, 0);
      if (is_bent[i - 1] || is_bent[i]) add_long_stays(segment);
    }
  }

 private:
  /// Adds a coat where the nib arrives on its way to the stroke's point `end`.
  void add_arrivals(const Polyline& stroke, std::size_t end) {
    const Segment segment{grid_.in_samples(stroke[end - 1]), grid_.in_samples(stroke[end])};
    each_row_of_capsule(segment, radius_, grid_, [&](std::size_t row, Range columns) {
      const auto under = [&](double radius) {
        return end == 1 ? Range{} : columns_in({segment.from, radius}, row, grid_);
      };
      const Range whole_nib = under(width_ / 2);
      each_part_outside(columns, whole_nib, [&](Range part) {
        coats_->each_in_row(row, part, [](std::uint16_t& cell) { add_coats(cell, 1); });
      });
      const Range near{std::max(columns.begin, whole_nib.begin),
                       std::min(columns.end, whole_nib.end)};
      if (near.begin >= near.end) return;
      each_part_outside(near, under(radius_), [&](Range rim) {
        for (std::size_t column = rim.begin; column < rim.end; ++column) {
          if (!has_coat_of_this_stay({static_cast<double>(column), static_cast<double>(row)},
                                     stroke, end - 1))
            add_coats(coats_->at(column, row), 1);
        }
      });
    });
  }

  /// Whether a sample got its coat since the whole nib came over it. Inside a vertex is a sliver
  /// that the narrowed nib leaves and comes back to, while the real one stays.
  [[nodiscard]] bool has_coat_of_this_stay(Point sample, const Polyline& stroke,
                                           std::size_t vertex) const {
    for (; vertex > 0; --vertex) {
      const Segment before{grid_.in_samples(stroke[vertex - 1]), grid_.in_samples(stroke[vertex])};
      if (distance(sample, nearest_on(before, sample)) <= radius_) return true;
      if (distance(sample, before.from) > width_ / 2) break;
    }
    return false;
  }

  /// Adds the coats of stays that outlast a width, and notes how long the nib has been over what is
  /// under it.
  void add_long_stays(Segment segment) {
    const double whole = distance(segment.from, segment.to);
    const Point heading = unit(segment.to - segment.from);
    const auto length_over = [&](std::size_t column, std::size_t row) {
      const Point offset =
          Point{static_cast<double>(column), static_cast<double>(row)} - segment.from;
      const double aside = cross(heading, offset);
      const double half = std::sqrt(std::max(0.0, radius_ * radius_ - aside * aside));
      const double ahead = dot(heading, offset);
      return std::max(0.0, std::min(ahead + half, whole) - std::max(ahead - half, 0.0)) / width_;
    };
    each_under_nib(segment.from, [&](std::size_t column, std::size_t row) {
      double& stay = stays_[slot(column, row)];
      stay += length_over(column, row);
      if (stay < 1) return;
      stay -= 1;
      add_coats(coats_->at(column, row), 1);
    });
    each_row_of_capsule({segment.to, segment.to}, radius_, grid_,
                        [&](std::size_t row, Range columns) {
                          const Range staying = columns_in({segment.from, radius_}, row, grid_);
                          for (std::size_t column = columns.begin; column < columns.end; ++column) {
                            const bool stays = column >= staying.begin && column < staying.end;
                            next_stays_[slot(column, row)] =
                                stays ? stays_[slot(column, row)] : length_over(column, row);
                          }
                        });
    std::swap(stays_, next_stays_);
  }

  void each_under_nib(Point center, const auto& visit) const {
    each_row_of_capsule({center, center}, radius_, grid_, [&](std::size_t row, Range columns) {
      for (std::size_t column = columns.begin; column < columns.end; ++column) visit(column, row);
    });
  }

  /// The tables of stays are only as large as the nib, and wrap round.
  [[nodiscard]] std::size_t slot(std::size_t column, std::size_t row) const {
    return (row & (side_ - 1)) * side_ + (column & (side_ - 1));
  }

  CoatRaster* coats_;
  SampleGrid grid_;
  double width_;  // in samples, as is the radius
  double radius_;
  std::size_t side_;
  std::vector<double>
      stays_;  // for each sample under the nib: the widths drawn since its last coat
  std::vector<double> next_stays_;
};

SampleGrid coat_grid(const Drawing& drawing) {
  constexpr double most_samples = 2e8;  // A1, at 0.05 mm
  return grid_over(drawing.page.size, coat_pitch(drawing, most_samples));
}

CoatRaster count_coats(const Drawing& drawing, const SampleGrid& grid, const Progress& progress) {
  return sum_coats(drawing, grid, progress,
                   [&](const Pen& pen, std::span<const Polyline> strokes, CoatRaster& coats) {
                     CoatCounter counter(coats, grid, pen.coat_width());
                     for (const Polyline& stroke : strokes) counter.add(stroke, progress);
                   });
}

}  // namespace

CoatRaster sum_coats(const Drawing& drawing, const SampleGrid& grid, const Progress& progress,
                     const CoatCount& count) {
  constexpr std::size_t batch = 64;
  std::vector<std::pair<const Pen*, std::span<const Polyline>>> batches;
  for (const Layer& layer : drawing.layers) {
    const std::span all(layer.strokes);
    for (std::size_t first = 0; first < all.size(); first += batch)
      batches.emplace_back(&layer.pen, all.subspan(first, std::min(batch, all.size() - first)));
  }
  // The threads start from opposite ends, where ordered strokes lie on different tiles.
  std::array sums{CoatRaster(grid.columns, grid.rows), CoatRaster(grid.columns, grid.rows)};
  std::atomic<std::size_t> taken = 0;
  each_in_parallel(sums.size(), 1, [&](std::size_t side) {
    for (std::size_t own = 0; taken++ < batches.size(); ++own) {
      progress.report(taken - 1, batches.size() + 1);
      const auto& [pen, strokes] = batches[side == 0 ? own : batches.size() - 1 - own];
      count(*pen, strokes, sums.at(side));
    }
  });
  sums[0].merge(std::move(sums[1]), [](std::uint16_t& cell, int more) { add_coats(cell, more); });
  return std::move(sums[0]);
}

double coat_pitch(const Drawing& drawing, double most_samples) {
  double finest = infinity;
  double broadest = 0;
  for (const Layer& layer : drawing.layers) {
    if (layer.strokes.empty()) continue;
    finest = std::min(finest, layer.pen.coat_width());
    broadest = std::max(broadest, layer.pen.coat_width());
  }
  if (broadest == 0) return 1;
  // From 6 to 20 samples lie across a nib of a usual size, and never more than 100, which bounds
  // the work.
  return std::max({std::clamp(finest / 6, 0.025, 0.05), finest / 20, broadest / 100,
                   std::sqrt(drawing.page.size.x * drawing.page.size.y / most_samples)});
}

CoatMap worst_coats(const Drawing& drawing, const Progress& progress) {
  const SampleGrid grid = coat_grid(drawing);
  const CoatRaster coats = count_coats(drawing, grid, progress);

  std::vector<std::size_t> square(std::max(grid.columns, grid.rows));  // for each column or row
  for (std::size_t i = 0; i < square.size(); ++i)
    square[i] = static_cast<std::size_t>((static_cast<double>(i) + 0.5) * grid.pitch);
  CoatMap map{square[grid.columns - 1] + 1, {}};
  map.coats.resize(map.columns * (square[grid.rows - 1] + 1));
  coats.each_over(0, [&](std::size_t column, std::size_t row, std::uint16_t count) {
    progress.check();
    std::uint16_t& worst = map.coats[square[row] * map.columns + square[column]];
    worst = std::max(worst, count);
  });
  return map;
}

double peak_coats(const Drawing& drawing, const Progress& progress) {
  return count_coats(drawing, coat_grid(drawing), progress).largest();
}

}  // namespace inkfield
