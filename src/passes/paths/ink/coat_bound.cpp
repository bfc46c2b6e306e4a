#include "paths/ink/coat_bound.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include "paths/ink/coats.h"

namespace inkfield {
namespace {

/// What is left of the nib's allowance once a file has moved each point by up to 0.001 mm.
constexpr double sure_allowance = nib_allowance - 0.002;

/// A stamp visits every tile in its bounds, which suits only short moves. This suits any.
void add_row_by_row(const NibMove& move, const SampleGrid& grid, CoatRaster& coats) {
  each_row_of_capsule(move.segment, move.radius, grid, [&](std::size_t row, Range columns) {
    Range settled;
    if (move.settled_since) {
      settled = columns_in({move.segment.from, move.radius}, row, grid);
      if (move.settled_since != move.segment.from)
        settled = intersection(settled, columns_in({*move.settled_since, move.radius}, row, grid));
    }
    each_part_outside(columns, settled, [&](Range part) {
      coats.each_in_row(row, part, [](std::uint16_t& cell) { add_coats(cell, 1); });
    });
  });
}

}  // namespace

BoundingNib::BoundingNib(const SampleGrid& grid, double width_mm)
    : grid_(grid),
      radius_((width_mm - sure_allowance) / 2 / grid.pitch + std::numbers::sqrt2 / 2),
      gentle_radians_(gentle_turn(width_mm, sure_allowance)) {}

void BoundingNib::lift() {
  heading_.reset();
  bends_.clear();
  walked_ = turned_ = 0;
  last_coated_bend_.reset();
}

NibMove BoundingNib::move(Segment segment_mm) {
  NibMove next{{{grid_.in_samples(segment_mm.from), grid_.in_samples(segment_mm.to)}, radius_},
               !heading_};
  const Point step = next.segment.to - next.segment.from;
  const double size = length(step);
  const Point heading = size > 0 ? step * (1 / size) : heading_.value_or(Point{1, 0});
  if (heading_) next.settled_since = bend_at(next.segment.from, angle_bound(*heading_, heading));
  heading_ = heading;
  walked_ += size;
  return next;
}

std::optional<Point> BoundingNib::bend_at(Point vertex, double radians) {
  if (radians < 1e-6) return vertex;
  // With under a quarter turn in it, a line that is three radii long has left any cell's reach.
  while (!bends_.empty() && bends_.front().at < walked_ - 3 * radius_) {
    turned_ -= bends_.front().radians;
    bends_.pop_front();
  }
  if (bends_.empty()) last_coated_bend_.reset();
  bends_.push_back({walked_, radians});
  turned_ += radians;
  if (turned_ > std::numbers::pi / 2) {
    lift();  // from here on it counts as a new stroke, which can only count more
    return std::nullopt;
  }
  return turned_ > gentle_radians_ ? std::exchange(last_coated_bend_, vertex) : vertex;
}

CoatBound::CoatBound(const Drawing& drawing, const SampleGrid& grid, const Progress& progress)
    : grid_(grid),
      coats_(sum_coats(drawing, grid, progress,
                       [&](const Pen& pen, std::span<const Polyline> strokes, CoatRaster& coats) {
                         BoundingNib nib(grid, pen.coat_width());
                         for (const Polyline& stroke : strokes) {
                           nib.lift();
                           for (std::size_t i = 1; i < stroke.size(); ++i) {
                             progress.check();
                             add_row_by_row(nib.move({stroke[i - 1], stroke[i]}), grid, coats);
                           }
                         }
                       })) {}

}  // namespace inkfield
