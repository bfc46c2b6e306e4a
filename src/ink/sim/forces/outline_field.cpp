#include "sim/forces/outline_field.h"

#include <algorithm>
#include <cmath>

#include "image/distance.h"
#include "sim/forces/contour_kernel.h"

namespace inkfield {
namespace {

/// Far from the outline, corners are rounded over about this distance. Close by they stay sharp.
constexpr double rounding_mm = 1.5;

}  // namespace

OutlineField::OutlineField(const ShapeNames& shapes, double reach, const World& world)
    : transform_(world.transform) {
  const Progress& progress = world.progress;
  const SharedPolygon area = area_of(shapes, world.shapes, progress);
  const Box canvas{transform_.to_page(world.canvas.box.low),
                   transform_.to_page(world.canvas.box.high)};
  const Box furthest = canvas.grown(0.15 * length(canvas.size()) + 10);
  const Box wanted = area->box().grown(reach * transform_.mm_per_unit + 3 * rounding_mm);
  if (!wanted.meets(furthest)) return;
  const Box box = Box{furthest.nearest(wanted.low), furthest.nearest(wanted.high)}.grown(1);
  constexpr double most_cells = 1e6;
  const double cell_mm = std::max(0.3, std::sqrt(box.size().x * box.size().y / most_cells));

  const Grid plain = distances_to(closed(area->rings()), box, cell_mm, progress);
  const Grid sharp = grid_like(plain, progress, [&](std::size_t x, std::size_t y) {
    return area->contains(plain.middle_of(x, y)) ? -plain.row(y)[x] : plain.row(y)[x];
  });
  const Grid round = blurred(sharp, rounding_mm, progress);
  distances_ = grid_like(plain, progress, [&](std::size_t x, std::size_t y) {
    const float own = sharp.row(y)[x];
    constexpr auto half_way = static_cast<float>(rounding_mm * rounding_mm);
    return own + (round.row(y)[x] - own) * (own * own / (own * own + half_way));
  });
}

std::optional<OutlineField::Sample> OutlineField::at(Point in_world) const {
  const Point cell = cell_of(in_world);
  if (!has_cells_round(cell)) return std::nullopt;
  const auto column = static_cast<std::size_t>(static_cast<int>(cell.x));
  const auto row = static_cast<std::size_t>(static_cast<int>(cell.y));
  const auto [mm, slope] = spline_over(
      [&](std::size_t x, std::size_t y) { return distances_.row(row + y - 1)[column + x - 1]; },
      {cell.x - static_cast<int>(cell.x), cell.y - static_cast<int>(cell.y)},
      distances_.cells_per_unit);
  return Sample{mm / transform_.mm_per_unit, limited(slope, 1)};
}

double OutlineField::distance_from(Point in_world) const {
  const Point cell = distances_.cell_size();
  const Point near = transform_.to_world(
      distances_.box.grown(-1.5 * std::max(cell.x, cell.y)).nearest(transform_.to_page(in_world)));
  return at(near).value_or(Sample{}).distance + distance(near, in_world);
}

}  // namespace inkfield
