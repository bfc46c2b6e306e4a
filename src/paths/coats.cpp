#include "paths/coats.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include "geometry/capsule.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

void add_coats(std::uint16_t& cell, int coats) {
  cell = static_cast<std::uint16_t>(
      std::min<int>(cell + coats, std::numeric_limits<std::uint16_t>::max()));
}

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
      add_arrivals({grid_.in_samples(stroke.front()), grid_.in_samples(stroke.back())}, true);
      return;
    }
    const std::vector<bool> is_bent = bent_vertices(stroke, width_ * grid_.pitch);
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      progress.check();
      const Segment segment{grid_.in_samples(stroke[i - 1]), grid_.in_samples(stroke[i])};
      add_arrivals(segment, i == 1);
      if (!is_bent[i - 1] && is_bent[i]) std::ranges::fill(stays_, 0);
      if (is_bent[i - 1] || is_bent[i]) add_long_stays(segment);
    }
  }

 private:
  void add_arrivals(Segment segment, bool lands) {
    each_row_of_capsule(segment, radius_, grid_, [&](std::size_t row, Range columns) {
      const Range under_nib = lands ? Range{} : columns_in({segment.from, radius_}, row, grid_);
      each_part_outside(columns, under_nib, [&](Range part) {
        coats_->each_in_row(row, part, [](std::uint16_t& cell) { add_coats(cell, 1); });
      });
    });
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
  CoatRaster coats(grid.columns, grid.rows);
  const std::vector<Progress> shares = layer_shares(drawing, progress);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const Layer& layer = drawing.layers[i];
    if (layer.strokes.empty()) continue;
    CoatCounter counter(coats, grid, layer.pen.width);
    std::size_t done = 0;
    for (const Polyline& stroke : layer.strokes) {
      shares[i].report(done++, layer.strokes.size());
      counter.add(stroke, progress);
    }
  }
  return coats;
}

}  // namespace

double coat_pitch(const Drawing& drawing, double most_samples) {
  double finest = infinity;
  double broadest = 0;
  for (const Layer& layer : drawing.layers) {
    if (layer.strokes.empty()) continue;
    finest = std::min(finest, layer.pen.width);
    broadest = std::max(broadest, layer.pen.width);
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
