#include "paths/bridge/pen_cover.h"

namespace inkfield {
namespace {

/// In squares of the nib's width. With a 0.3 mm pen it is a speck of 0.09 mm across.
constexpr double unseen_nibs2 = 0.09;

/// The samples lie askew, so that no long sliver beside a level or diagonal line falls between
/// their rows.
Point askew(Point p) { return rotated(p, {0.96, 0.28}); }

Box askew_bounds(const Layer& layer) {
  Box box;
  for (const Point corner : corners_of(bounds(layer.strokes).grown(layer.pen.width)))
    box.include(askew(corner));
  return box;
}

}  // namespace

bool can_bridge(const Layer& layer) {
  return layer.strokes.empty() || InkMask::pitch_on(askew_bounds(layer), 0) <= layer.pen.width / 4;
}

PenCover::PenCover(const Layer& layer, const Progress& progress)
    : barriers_(&layer.barriers),
      width_(layer.pen.width),
      mask_({askew_bounds(layer)}, width_ / 8) {
  std::size_t done = 0;
  for (const Polyline& stroke : layer.strokes) {
    progress.report(done++, layer.strokes.size());
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      progress.check();
      mask_.draw({askew(stroke[i - 1]), askew(stroke[i])}, width_);
    }
  }
}

double PenCover::inked_mm2() const { return mask_.coverage() * mask_.area_mm2(); }

double PenCover::bare_mm2(Segment segment) const {
  const Segment own{askew(segment.from), askew(segment.to)};
  // Most segments fail on their middle line, which is much quicker to try.
  const int steps = static_cast<int>(2 * distance(own.from, own.to) / width_) + 2;
  for (int step = 1; step < steps; ++step) {
    if (!mask_.is_inked(mix(own.from, own.to, 1.0 * step / steps))) return infinity;
  }
  const double bare = mask_.bare_mm2(own, width_);
  return bare > unseen_nibs2 * width_ * width_ || barriers_->block(segment) ? infinity : bare;
}

}  // namespace inkfield
