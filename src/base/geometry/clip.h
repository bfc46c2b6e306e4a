#pragma once

#include <optional>
#include <vector>

#include "geometry/point.h"
#include "geometry/region.h"

namespace inkfield {

/// Where the pen may go: a rectangle, or the circle inside a square. Its edge belongs to it.
struct Canvas {
  Box box;
  bool round = false;

  [[nodiscard]] Disc inner_disc() const {
    return {box.center(), std::min(box.size().x, box.size().y) / 2};
  }
  [[nodiscard]] bool contains(Point p) const {
    return box.contains(p) && (!round || distance(p, box.center()) <= inner_disc().radius);
  }
  /// How far inside the edge a point is; negative outside.
  [[nodiscard]] double depth_of(Point p) const {
    if (round) return inner_disc().radius - distance(p, box.center());
    return std::min({p.x - box.low.x, box.high.x - p.x, p.y - box.low.y, box.high.y - p.y});
  }
  /// The closest point for which `contains` holds, rounding included.
  [[nodiscard]] Point nearest(Point p) const;
};

/// The canvas, less what must stay clean.
struct InkArea {
  Canvas canvas;
  Region holes;
};

/// The part of `segment` on the canvas. Ends that were inside are returned bit for bit, and cut
/// ends lie on the edge, never beyond it. Both ends must be finite.
[[nodiscard]] std::optional<Segment> clip(Segment segment, const Canvas& canvas);

/// Adds what `area` allows of a line to `strokes`. The last stroke goes on if it ends where the
/// new ink starts.
void draw_clipped(std::vector<Polyline>& strokes, Segment segment, const InkArea& area);
void draw_clipped(std::vector<Polyline>& strokes, const Polyline& line, const InkArea& area);

}  // namespace inkfield
