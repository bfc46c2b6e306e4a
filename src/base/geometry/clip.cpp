#include "geometry/clip.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace inkfield {
namespace {

/// Holes are cut this much larger, in mm, so that rounding cannot put a cut end inside one.
constexpr double hole_clearance = 1e-9;

/// Cuts off what lies beyond the line where `axis` equals `edge`. False if nothing is left.
bool cut_at_edge(Segment& segment, double Point::* axis, double edge, double outward) {
  const double from_beyond = (segment.from.*axis - edge) * outward;
  const double to_beyond = (segment.to.*axis - edge) * outward;
  if (from_beyond <= 0 && to_beyond <= 0) return true;
  if (from_beyond > 0 && to_beyond > 0) return false;
  // Measured from the nearer end, which keeps the cut precise when the other is very far away.
  Point cut = std::abs(from_beyond) <= std::abs(to_beyond)
                  ? mix(segment.from, segment.to, from_beyond / (from_beyond - to_beyond))
                  : mix(segment.to, segment.from, to_beyond / (to_beyond - from_beyond));
  cut.*axis = edge;
  (from_beyond > 0 ? segment.from : segment.to) = cut;
  return true;
}

bool cut_to_box(Segment& segment, const Box& box) {
  return cut_at_edge(segment, &Point::x, box.low.x, -1) &&
         cut_at_edge(segment, &Point::x, box.high.x, 1) &&
         cut_at_edge(segment, &Point::y, box.low.y, -1) &&
         cut_at_edge(segment, &Point::y, box.high.y, 1);
}

Point along(Segment segment, double share) {
  return share >= 1 ? segment.to : mix(segment.from, segment.to, share);
}

void extend(std::vector<Polyline>& strokes, Point from, Point to) {
  if (from == to) return;
  if (strokes.empty() || strokes.back().back() != from) strokes.push_back({from});
  strokes.back().push_back(to);
}

}  // namespace

Point Canvas::nearest(Point p) const {
  if (!round) return box.nearest(p);
  const Disc disc = inner_disc();
  const Point outward = unit(p - disc.center);
  double inset = disc.radius * 1e-16;
  while (!contains(p) && inset < disc.radius) {
    p = disc.center + outward * (disc.radius - inset);
    inset *= 2;
  }
  return contains(p) ? p : disc.center;
}

std::optional<Segment> clip(Segment segment, const Canvas& canvas) {
  if (canvas.contains(segment.from) && canvas.contains(segment.to)) return segment;
  // A circle's square goes first, so that the circle's equation sees only modest numbers.
  if (!cut_to_box(segment, canvas.box)) return std::nullopt;
  if (canvas.round) {
    const auto inside = stretch_inside(segment, canvas.inner_disc());
    if (!inside) return std::nullopt;
    segment = {canvas.contains(segment.from) ? segment.from : along(segment, inside->enter),
               canvas.contains(segment.to) ? segment.to : along(segment, inside->leave)};
  }
  return Segment{canvas.nearest(segment.from), canvas.nearest(segment.to)};
}

void draw_clipped(std::vector<Polyline>& strokes, Segment segment, const InkArea& area) {
  const auto piece = clip(segment, area.canvas);
  if (!piece) return;
  std::vector<Stretch> gaps = area.holes.stretches_inside(*piece, hole_clearance);
  if (gaps.empty()) {
    extend(strokes, piece->from, piece->to);
    return;
  }
  gaps.push_back({1, 1});
  double resume = 0;
  for (const auto& [enter, leave] : gaps) {
    if (enter > resume) {
      extend(strokes, area.canvas.nearest(along(*piece, resume)),
             area.canvas.nearest(along(*piece, enter)));
    }
    resume = std::max(resume, leave);
  }
}

void draw_clipped(std::vector<Polyline>& strokes, const Polyline& line, const InkArea& area) {
  for (std::size_t i = 1; i < line.size(); ++i) {
    draw_clipped(strokes, Segment{line[i - 1], line[i]}, area);
  }
}

}  // namespace inkfield
