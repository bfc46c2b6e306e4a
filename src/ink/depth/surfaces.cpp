#include "depth/surfaces.h"

#include <fmt/format.h>

#include <numeric>

#include "core/error.h"
#include "geometry/smooth.h"
#include "geometry/thinner.h"
#include "image/level_lines.h"

namespace inkfield {
namespace {

Box box_round(std::span<const Point3> seen, const Face& face) {
  Box box;
  for (const std::uint32_t vertex : face) box.include(seen[vertex].flat());
  return box;
}

/// Bins are as small as the faces, but large ones must not fill too many.
double bin_side_for(std::span<const Point3> seen, const std::vector<Face>& faces, const Box& box) {
  double areas = 0;
  double sides = 0;
  for (const Face& face : faces) {
    const Box own = box_round(seen, face);
    if (!own.meets(box)) continue;
    const Point size = box.nearest(own.high) - box.nearest(own.low);
    const Point3 a = seen[face[0]];
    areas += std::min(std::abs(cross(seen[face[1]] - a, seen[face[2]] - a).z) / 2, size.x * size.y);
    sides += size.x + size.y;
  }
  const double count = static_cast<double>(faces.size()) + 20'000;
  double side = std::sqrt(box.size().x * box.size().y / count);
  while (areas / (side * side) + sides / side > 4 * count + 1e6) side *= 1.3;
  return side;
}

}  // namespace

void Surfaces::add(const Mesh& part, const Finish& finish) {
  if (mesh.faces.size() + part.faces.size() > limits::scene_triangles)
    throw InputError(
        fmt::format("the solids have over the limit of {} million triangles; use fewer",
                    limits::scene_triangles / 1'000'000));
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), part.vertices.begin(), part.vertices.end());
  for (const auto& [a, b, c] : part.faces) mesh.faces.push_back({first + a, first + b, first + c});
  parts.resize(mesh.faces.size(), static_cast<std::uint8_t>(finishes.size()));
  finishes.push_back(finish);
}

void SeenSurfaces::each_bin_of(const Face& face, const auto& visit) const {
  const Box own = box_round(seen_, face);
  if (!own.meets(box_) || own.size().y == 0) return;
  const std::size_t first = bin_along(own.low.y - box_.low.y, bin_rows_);
  const std::size_t last = bin_along(own.high.y - box_.low.y, bin_rows_);
  for (std::size_t row = first; row <= last; ++row) {
    Box within = own;
    if (last > first + 2) {
      const FlatFace flat(seen_, face);
      const double top = box_.low.y + static_cast<double>(row) * bin_side_;
      within = {};
      for (const double y :
           {top, top + bin_side_, std::clamp(flat.middle.y, top, top + bin_side_)}) {
        const auto [left, right] =
            flat.ends_at(std::clamp(y, own.low.y, std::nextafter(own.high.y, own.low.y)));
        within.enclose(Box{left.flat(), right.flat()}.grown(1e-6));
      }
    }
    const std::size_t end = bin_along(within.high.x - box_.low.x, bin_columns_);
    for (std::size_t x = bin_along(within.low.x - box_.low.x, bin_columns_); x <= end; ++x)
      visit(row * bin_columns_ + x);
  }
}

SeenSurfaces::SeenSurfaces(const Surfaces& surfaces, const Lens& lens, const Box& frame,
                           const Progress& progress)
    : surfaces_(&surfaces), lens_(lens) {
  Box all;
  for (const Point3 vertex : surfaces.mesh.vertices)
    all.include(seen_.emplace_back(lens.seen(vertex)).flat());
  if (!all.meets(frame)) return;
  all = all.grown(2);
  box_ = {frame.nearest(all.low), frame.nearest(all.high)};
  const std::vector<Face>& faces = surfaces.mesh.faces;
  bin_side_ = bin_side_for(seen_, faces, box_);
  bin_columns_ = static_cast<std::size_t>(box_.size().x / bin_side_) + 1;
  bin_rows_ = static_cast<std::size_t>(box_.size().y / bin_side_) + 1;
  bin_starts_.resize(bin_columns_ * bin_rows_ + 2);
  for (const Face& face : faces) {
    progress.check();
    each_bin_of(face, [&](std::size_t bin) { ++bin_starts_[bin + 2]; });
  }
  std::partial_sum(bin_starts_.begin(), bin_starts_.end(), bin_starts_.begin());
  bin_faces_.resize(bin_starts_.back());
  for (std::uint32_t i = 0; i < faces.size(); ++i) {
    progress.check();
    each_bin_of(faces[i], [&](std::size_t bin) { bin_faces_[bin_starts_[bin + 1]++] = i; });
  }
}

Sight SeenSurfaces::sight_at(Point p) const {
  Sight sight{at_height(p, far_away)};
  if (!box_.contains(p)) return sight;
  const std::size_t bin = bin_along(p.y - box_.low.y, bin_rows_) * bin_columns_ +
                          bin_along(p.x - box_.low.x, bin_columns_);
  for (std::uint32_t i = bin_starts_[bin]; i < bin_starts_[bin + 1]; ++i) {
    const Face& face = surfaces_->mesh.faces[bin_faces_[i]];
    const Box own = box_round(seen_, face);
    if (!own.contains(p) || p.y == own.high.y) continue;
    const auto [left, right] = FlatFace(seen_, face).ends_at(p.y);
    if (p.x < left.x || p.x >= right.x) continue;
    const double nearness = left.z + (right.z - left.z) * ((p.x - left.x) / (right.x - left.x));
    if (nearness > sight.seen.z) sight = {at_height(p, nearness), bin_faces_[i]};
  }
  return sight;
}

void SeenSurfaces::each_band(const Box& area, std::size_t columns, std::size_t rows,
                             const Progress& progress,
                             const std::function<void(std::size_t, const DepthMap&)>& visit) const {
  const std::vector<Face>& faces = surfaces_->mesh.faces;
  const double row_mm = area.size().y / static_cast<double>(rows);
  std::vector<std::vector<std::uint32_t>> bands((rows + band_rows - 1) / band_rows);
  const auto band_at = [&](double y) {
    return static_cast<std::size_t>(std::clamp((y - area.low.y) / (row_mm * band_rows), 0.0,
                                               static_cast<double>(bands.size() - 1)));
  };
  for (std::uint32_t i = 0; i < faces.size(); ++i) {
    const Box own = box_round(seen_, faces[i]);
    if (!own.meets(area)) continue;
    for (std::size_t band = band_at(own.low.y - row_mm); band <= band_at(own.high.y); ++band)
      bands[band].push_back(i);
  }
  each_in_parallel(bands.size(), 1, progress, [&](std::size_t band) {
    const std::size_t first = band * band_rows;
    const std::size_t end = std::min(first + band_rows + 1, rows);
    const auto y_of = [&](std::size_t row) {
      return area.low.y + static_cast<double>(row) * row_mm;
    };
    DepthMap map({{area.low.x, y_of(first)}, {area.high.x, y_of(end)}}, columns, end - first);
    for (const std::uint32_t i : bands[band]) {
      progress.check();
      map.draw(seen_, faces[i], i);
    }
    visit(first, map);
  });
}

Rings area_covered_by(const SeenSurfaces& view, const Progress& progress) {
  if (view.box().is_empty()) return {};
  const double cell = std::max(0.2, length(view.box().size()) / 3000);
  Grid covered = zero_grid(view.box().grown(2 * cell), cell);
  view.each_band(covered.box, covered.columns, covered.rows, progress,
                 [&](std::size_t first_row, const DepthMap& band) {
                   for (std::size_t i = 0;
                        i < std::min(band.nearness.rows, SeenSurfaces::band_rows) * covered.columns;
                        ++i) {
                     const std::size_t x = i % covered.columns;
                     const std::size_t y = first_row + i / covered.columns;
                     if (band.faces[i] != no_face && view.box().contains(covered.middle_of(x, y)))
                       covered.row(y)[x] = -1;
                   }
                 });
  Rings rings = level_lines(covered, -0.5F, 10, progress);
  for (Polyline& ring : rings) {
    ring = thinned(smoothed(std::move(ring), 4), cell / 5);
    ring.pop_back();
  }
  std::erase_if(rings, [](const Polyline& ring) { return ring.size() < 3; });
  return filled(rings, FillRule::nonzero, progress);
}

}  // namespace inkfield
