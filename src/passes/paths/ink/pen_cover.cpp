#include "paths/ink/pen_cover.h"

#include <algorithm>
#include <cmath>

namespace inkfield {
namespace {

/// In samples. A nib that is finer than the grid must still meet a sample wherever it is.
constexpr double least_radius = 0.75;

/// The samples lie askew, so that no long sliver beside a level or diagonal line falls between
/// their rows.
Point askew(Point p) { return rotated(p, {0.96, 0.28}); }

/// Only the samples near ink take memory, a byte each.
double pitch_for(const Layer& layer, double samples) {
  const Point size = bounds(layer.strokes).grown(layer.pen.width).size();
  return std::sqrt(size.x * size.y / samples);
}

SampleGrid askew_grid(const Layer& layer) {
  constexpr double ample_samples = 2e8;
  const double width = layer.pen.width;
  const double pitch = std::clamp(pitch_for(layer, ample_samples), width / 8, width / 4);
  Box box;
  for (const Point corner : corners_of(bounds(layer.strokes).grown(width)))
    box.include(askew(corner));
  SampleGrid grid = grid_over(box.size(), pitch);
  grid.low = box.low;
  return grid;
}

}  // namespace

PenCover::PenCover(const SampleGrid& grid, double width_mm)
    : grid_(grid),
      radius_(std::max(width_mm / 2 / grid.pitch, least_radius)),
      passes_(grid.columns, grid.rows) {}

PenCover::PenCover(const Layer& layer) : PenCover(askew_grid(layer), layer.pen.width) {
  is_askew_ = true;
}

bool PenCover::can_sample(const Layer& layer) {
  constexpr double most_samples = 1e9;
  return layer.strokes.empty() || pitch_for(layer, most_samples) <= layer.pen.width / 4;
}

Point PenCover::in_samples(Point place) const {
  return grid_.in_samples(is_askew_ ? askew(place) : place);
}

/// Cuts a segment into stamps that are short, and do not overlap.
void PenCover::each_stamp(Segment segment, double radius, const auto& visit) const {
  const Point from = in_samples(segment.from);
  const Point to = in_samples(segment.to);
  const int count = static_cast<int>(distance(from, to) / (2 * PassRaster::side)) + 1;
  Stamp stamp{{from, from}, radius};
  for (int i = 1; i <= count; ++i) {
    stamp.segment = {stamp.segment.to, i == count ? to : mix(from, to, 1.0 * i / count)};
    visit(stamp);
    stamp.settled_since = stamp.segment.to;
  }
}

void PenCover::lay(Segment segment, int change) {
  each_stamp(segment, radius_,
             [&](const Stamp& stamp) { add_under(stamp, change, grid_, passes_); });
}

double PenCover::bare_mm2(Segment segment, double nib_share) {
  int zeros = 0;
  each_stamp(segment, std::max(radius_ * nib_share, least_radius),
             [&](const Stamp& stamp) { zeros += zeros_under(stamp, grid_, passes_); });
  return zeros * grid_.pitch * grid_.pitch;
}

bool PenCover::is_inked(Point place) const {
  const auto [column, row] = grid_.nearest(in_samples(place));
  return passes_.value_at(column, row) > 0;
}

double PenCover::inked_mm2() const {
  return static_cast<double>(passes_.count_over(0)) * grid_.pitch * grid_.pitch;
}

}  // namespace inkfield
