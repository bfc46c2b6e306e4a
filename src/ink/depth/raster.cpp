#include "depth/raster.h"

namespace inkfield {
namespace {

/// The cells whose middles lie from one offset up to another, in cells.
Range middles_between(double from, double to, std::size_t count) {
  const auto first_from = [&](double offset) {
    // The ceiling, without a call.
    const double clamped = std::clamp(offset - 0.5, 0.0, static_cast<double>(count));
    const int whole = static_cast<int>(clamped);
    return static_cast<std::size_t>(whole < clamped ? whole + 1 : whole);
  };
  return {first_from(from), first_from(to)};
}

}  // namespace

DepthMap::DepthMap(const Box& box, std::size_t columns, std::size_t rows)
    : nearness(box, columns, rows), faces(columns * rows, no_face) {
  std::ranges::fill(nearness.values, far_away);
}

void DepthMap::draw(std::span<const Point3> seen, const Face& face, std::uint32_t number) {
  const Point low = nearness.box.low;
  const Point scale = nearness.cells_per_unit;
  const auto in_cells = [&](std::uint32_t vertex) {
    const Point3 p = seen[vertex];
    return Point3{(p.x - low.x) * scale.x, (p.y - low.y) * scale.y, p.z};
  };
  const std::array corners{in_cells(face[0]), in_cells(face[1]), in_cells(face[2])};
  const auto& [a, b, c] = corners;
  const Range rows = middles_between(std::min(a.y, std::min(b.y, c.y)),
                                     std::max(a.y, std::max(b.y, c.y)), nearness.rows);
  if (rows.size() == 0) return;
  const FlatFace flat(corners, {0, 1, 2});
  for (std::size_t y = rows.begin; y < rows.end; ++y) {
    const auto [left, right] = flat.ends_at(static_cast<int>(y) + 0.5);
    if (!(left.x < right.x)) continue;
    const Range columns = middles_between(left.x, right.x, nearness.columns);
    const double slope = (right.z - left.z) / (right.x - left.x);
    for (std::size_t x = columns.begin; x < columns.end; ++x) {
      const auto own = static_cast<float>(left.z + slope * (static_cast<int>(x) + 0.5 - left.x));
      const std::size_t cell = y * nearness.columns + x;
      if (own <= nearness.values[cell]) continue;
      nearness.values[cell] = own;
      faces[cell] = number;
    }
  }
}

}  // namespace inkfield
