#pragma once

#include <vector>

#include "geometry/point.h"
#include "sim/world.h"

namespace inkfield {

/// The outcome of a step that meets the canvas's edge.
struct EdgeResult {
  std::vector<Segment> legs;  // the straight stretches travelled; a wrap leaves a gap between two
  Point position;
  Point velocity;
  bool stopped = false;
};

/// Whether a step that ends at `to` needs `pass_edges`.
inline bool meets_edges(Point to, const World& world) {
  if (world.settings.edges == Edges::open) return false;
  // A round canvas wraps at the square round it, since circles do not tile.
  return !(world.settings.edges == Edges::wrap ? world.canvas.box.contains(to)
                                               : world.canvas.contains(to));
}

[[nodiscard]] EdgeResult pass_edges(Segment step, Point velocity, const World& world);

/// Wraps or mirrors a place onto the canvas, if the edges are of a kind that keeps particles there.
[[nodiscard]] Point brought_inside(Point p, const World& world);

}  // namespace inkfield
