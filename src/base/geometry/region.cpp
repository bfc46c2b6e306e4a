#include "geometry/region.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace inkfield {

std::optional<Stretch> stretch_inside(Segment segment, Disc disc) {
  const Point step = segment.to - segment.from;
  const Point start = segment.from - disc.center;
  const double step_squared = dot(step, step);
  const double closest = step_squared > 0 ? -dot(start, step) / step_squared : 0;
  const Point miss = start + step * closest;
  const double depth_squared = disc.radius * disc.radius - dot(miss, miss);
  if (depth_squared <= 0) return std::nullopt;
  if (step_squared == 0) return Stretch{0, 1};
  const double half = std::sqrt(depth_squared / step_squared);
  const Stretch inside{std::max(closest - half, 0.0), std::min(closest + half, 1.0)};
  return inside.enter < inside.leave ? std::optional(inside) : std::nullopt;
}

Region::Region(std::vector<Disc> discs) : discs_(std::move(discs)) {
  std::vector<Box> boxes;
  boxes.reserve(discs_.size());
  for (const Disc& disc : discs_) boxes.push_back(with_rounding_margin(bounds_of(disc)));
  index_ = BoxTree(boxes);
}

void Region::each_near(Segment segment, double clearance, const auto& visit) const {
  if (empty()) return;
  index_.each_near(with_rounding_margin(bounds_of(segment).grown(clearance)), [&](std::size_t i) {
    visit(Disc{discs_[i].center, discs_[i].radius + clearance});
  });
}

bool Region::is_entered_by(Segment segment) const {
  bool enters = false;
  each_near(segment, 0, [&](Disc disc) { enters = enters || stretch_inside(segment, disc); });
  return enters;
}

std::optional<Point> Region::entry_of(Segment segment) const {
  std::optional<Point> entry;
  each_near(segment, 0, [&](Disc disc) {
    if (const auto inside = stretch_inside(segment, disc))
      entry = segment.to = mix(segment.from, segment.to, inside->enter);
  });
  return entry;
}

std::vector<Stretch> Region::stretches_inside(Segment segment, double clearance) const {
  std::vector<Stretch> stretches;
  each_near(segment, clearance, [&](Disc disc) {
    if (const auto inside = stretch_inside(segment, disc)) stretches.push_back(*inside);
  });
  std::ranges::sort(stretches, {}, [](Stretch s) { return std::pair{s.enter, s.leave}; });
  return stretches;
}

}  // namespace inkfield
