// Polygon booleans and offsets. They run before the fingerprint, and a library's would round
// differently from one processor or version to the next.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/progress.h"
#include "geometry/point.h"

namespace inkfield {

/// Closed outlines, each without a repeat of its first point. As the functions here return them,
/// none crosses another, and they run clockwise round an area and the other way round a hole.
using Rings = std::vector<Polyline>;

/// Which points count as inside, by how many times the rings wind clockwise round them.
enum class FillRule : std::uint8_t { nonzero, evenodd, positive };
constexpr auto names(FillRule /*tag*/) { return std::array{"nonzero", "evenodd"}; }

/// The outline of the area that `rings` fill, however they cross. Its corners lie on a grid of
/// 1/8192 mm, and no coordinate may exceed 60,000 mm. Throws InputError if they cross too often.
[[nodiscard]] Rings filled(const Rings& rings, FillRule rule,
                           const Progress& progress = no_progress);

/// An area that `filled` returned, grown by `mm` with round corners, or shrunk if that is negative.
[[nodiscard]] Rings grown(const Rings& area, double mm, const Progress& progress = no_progress);

/// Rings that wind as `rings` do within `box`, and have no point outside it.
[[nodiscard]] Rings cropped(Rings rings, const Box& box);

/// What two areas that `filled` returned have in common.
[[nodiscard]] Rings intersection(Rings a, const Rings& b, const Progress& progress = no_progress);

inline void append(Rings& rings, const Rings& more) {
  rings.insert(rings.end(), more.begin(), more.end());
}

[[nodiscard]] inline std::size_t vertex_count(const Rings& rings) {
  std::size_t count = 0;
  for (const Polyline& ring : rings) count += ring.size();
  return count;
}

/// The edge that starts at a ring's point.
[[nodiscard]] inline Segment edge_of(const Polyline& ring, std::size_t index) {
  return {ring[index], ring[index + 1 < ring.size() ? index + 1 : 0]};
}

[[nodiscard]] inline std::vector<Segment> edges_of(const Rings& rings) {
  std::vector<Segment> edges;
  for (const Polyline& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) edges.push_back(edge_of(ring, i));
  }
  return edges;
}

/// The rings as strokes that end where they start.
[[nodiscard]] inline std::vector<Polyline> closed(Rings rings) {
  for (Polyline& ring : rings) ring.push_back(ring.front());
  return rings;
}

/// The unit vector that points out of the area, across one of its edges.
[[nodiscard]] inline Point outward_from(Segment edge) {
  return quarter_turn(unit(edge.from - edge.to));
}

}  // namespace inkfield
