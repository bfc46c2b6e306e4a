#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/tiled_raster.h"
#include "ribbon/band.h"

namespace inkfield {

/// All within `radius` of a convex quadrilateral, which may be a line or a point.
struct Slab {
  /// The part of a ribbon between two sections.
  Slab(const CrossSection& from, const CrossSection& to);
  Slab(Segment line, double its_radius);

  std::array<Point, 4> corners;
  double radius = 0;
  double gap = 0;  // of clean paper, that it wants round it
  // A box round the corners, whose length lies along `axis`.
  Point middle;
  Point axis;
  Point half;

 private:
  void measure(Point way);
};

/// Whether the two are closer than the larger of their gaps.
[[nodiscard]] bool crowds(const Slab& a, const Slab& b);

/// The slabs that lie on a page.
class TakenRoom {
 public:
  explicit TakenRoom(const Box& page);

  [[nodiscard]] std::size_t count() const { return slabs_.size(); }
  void add(const Slab& slab);
  /// Whether it crowds any of the first `among` that were added.
  [[nodiscard]] bool is_crowded_by(const Slab& slab, std::size_t among = SIZE_MAX);

 private:
  void each_cell(const Slab& slab, const auto& visit) const;

  Box page_;
  TiledRaster<std::vector<std::uint32_t>> cells_;
  std::vector<Slab> slabs_;
  std::vector<std::uint64_t> last_asked_;  // so that each slab is tried once for a question
  std::uint64_t questions_ = 0;
};

}  // namespace inkfield
