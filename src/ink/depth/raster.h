// Which face is nearest at each place. Vertices are as a Lens sees them.

#pragma once

#include <limits>
#include <span>
#include <vector>

#include "depth/mesh.h"
#include "image/grid.h"

namespace inkfield {

constexpr std::uint32_t no_face = std::numeric_limits<std::uint32_t>::max();
/// The nearness where there is none.
constexpr float far_away = -1e9F;

/// A face's corners from the top of the page down. Two faces work out the edge that they share bit
/// for bit alike, so no place falls between them.
struct FlatFace {
  FlatFace(std::span<const Point3> seen, const Face& face)
      : top(seen[face[0]]), middle(seen[face[1]]), bottom(seen[face[2]]) {
    if (middle.y < top.y) std::swap(top, middle);
    if (bottom.y < middle.y) std::swap(middle, bottom);
    if (middle.y < top.y) std::swap(top, middle);
  }

  /// Its left and right ends at a y from the top's up to, but not including, the bottom's.
  [[nodiscard]] std::pair<Point3, Point3> ends_at(double y) const {
    const auto on = [&](Point3 from, Point3 to) {
      return mix(from, to, (y - from.y) / (to.y - from.y));
    };
    const Point3 one = on(top, bottom);
    const Point3 other = y < middle.y ? on(top, middle) : on(middle, bottom);
    return one.x < other.x ? std::pair(one, other) : std::pair(other, one);
  }

  Point3 top;
  Point3 middle;
  Point3 bottom;
};

struct DepthMap {
  /// It starts out with no face in it.
  DepthMap(const Box& box, std::size_t columns, std::size_t rows);

  /// Puts a face in the cells whose middles it covers, where it is the nearest so far.
  void draw(std::span<const Point3> seen, const Face& face, std::uint32_t number);

  Grid nearness;
  std::vector<std::uint32_t> faces;  // for each cell
};

}  // namespace inkfield
