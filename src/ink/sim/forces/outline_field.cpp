#include "sim/forces/outline_field.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "image/distance.h"

namespace inkfield {
namespace {

/// Far from the outline, corners are rounded over about this distance. Close by they stay sharp.
constexpr double rounding_mm = 1.5;

/// The weights of three cells in a quadratic B-spline, and their slopes.
struct Spline {
  explicit Spline(double position) : middle(static_cast<int>(position)) {
    const double t = position - middle;
    weights = {(1 - t) * (1 - t) / 2, 0.5 + t * (1 - t), t * t / 2};
    slopes = {t - 1, 1 - 2 * t, t};
  }

  [[nodiscard]] std::size_t cell(std::size_t i) const {
    return static_cast<std::size_t>(middle) + i - 1;
  }

  int middle;
  std::array<double, 3> weights{};
  std::array<double, 3> slopes{};
};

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
  const Point offset = transform_.to_page(in_world) - distances_.box.low;
  const Point scale = distances_.cells_per_unit;
  const Point cell{offset.x * scale.x, offset.y * scale.y};
  if (!(cell.x >= 1 && cell.x + 1 < static_cast<double>(distances_.columns) && cell.y >= 1 &&
        cell.y + 1 < static_cast<double>(distances_.rows)))
    return std::nullopt;
  const Spline across(cell.x);
  const Spline down(cell.y);
  double mm = 0;
  Point slope;
  for (std::size_t y = 0; y < 3; ++y) {
    double value = 0;
    double rise = 0;
    for (std::size_t x = 0; x < 3; ++x) {
      const double known = distances_.row(down.cell(y))[across.cell(x)];
      value += across.weights[x] * known;
      rise += across.slopes[x] * known;
    }
    mm += down.weights[y] * value;
    slope += {down.weights[y] * rise * scale.x, down.slopes[y] * value * scale.y};
  }
  return Sample{mm / transform_.mm_per_unit, limited(slope, 1)};
}

double OutlineField::distance_from(Point in_world) const {
  const Point cell = distances_.cell_size();
  const Point near = transform_.to_world(
      distances_.box.grown(-1.5 * std::max(cell.x, cell.y)).nearest(transform_.to_page(in_world)));
  return at(near).value_or(Sample{}).distance + distance(near, in_world);
}

}  // namespace inkfield
