#include "depth/lens.h"

namespace inkfield {
namespace {

/// Rings about the z axis that together enclose the points, as their radii and heights.
Polyline rings_round(const std::vector<Point3>& points, Point3 target) {
  constexpr std::size_t slabs = 128;
  const Box3 box = bounds_in_space(points);
  const double thickness = std::max(box.size().z / slabs, 1e-300);
  std::array<double, slabs> radii{};
  radii.fill(-1);
  for (const Point3 p : points) {
    double& radius =
        radii[std::min(static_cast<std::size_t>((p.z - box.low.z) / thickness), slabs - 1)];
    radius = std::max(radius, distance(p.flat(), target.flat()));
  }
  Polyline rings;
  for (std::size_t i = 0; i < slabs; ++i) {
    const double bottom = box.low.z - target.z + static_cast<double>(i) * thickness;
    if (radii[i] >= 0)
      rings.insert(rings.end(), {{radii[i], bottom}, {radii[i], bottom + thickness}});
  }
  return rings;
}

Lens lens_round(const Polyline& rings, const Camera& camera, double scale, const Canvas& canvas) {
  Lens lens = lens_from(fixed(camera.elevation), fixed(camera.azimuth));
  lens.center = canvas.box.center();
  lens.scale = scale;
  const Point half_view = direction(fixed(camera.perspective) / 2);
  lens.convergence =
      half_view.y / half_view.x / (std::max(canvas.box.size().x, canvas.box.size().y) / 2);
  double reach = 0;
  for (const Point ring : rings)
    reach = std::max(reach, scale * dot(ring, direction(fixed(camera.elevation))));
  if (1.15 * reach * lens.convergence > 1) lens.convergence = 1 / (1.15 * reach);
  return lens;
}

}  // namespace

Lens lens_from(double elevation, double azimuth) {
  const Point up = direction(elevation);
  const Point right = direction(-azimuth);
  const Point near = quarter_turn(right);
  return {at_height(right, 0), at_height(near * up.y, -up.x), at_height(near * up.x, up.y)};
}

double fitting_scale(const std::vector<Point3>& points, const Camera& camera, const Canvas& canvas,
                     double& lift) {
  Polyline rings = rings_round(points, {});
  const Point up = direction(fixed(camera.elevation));
  Interval heights{infinity, -infinity};  // on the page
  for (const Point ring : rings) {
    heights = {std::min(heights.low, ring.y * up.x - ring.x * std::abs(up.y)),
               std::max(heights.high, ring.y * up.x + ring.x * std::abs(up.y))};
  }
  lift = up.x > 0.01 ? (heights.low + heights.high) / 2 / up.x : bounds(rings).center().y;
  double radius = 0;
  for (Point& ring : rings) radius = std::max(radius, length(ring += {0, -lift}));
  if (!(radius > 1e-30)) return 1;

  Camera facing = camera;
  facing.azimuth = 0.0;
  std::array<Point, 48> round{};
  for (std::size_t i = 0; i < round.size(); ++i)
    round[i] = direction(360.0 * static_cast<double>(i) / round.size());
  const auto fits = [&](double scale) {
    const Lens lens = lens_round(rings, facing, scale, canvas);
    return std::ranges::all_of(rings, [&](Point ring) {
      return std::ranges::all_of(round, [&](Point way) {
        return canvas.depth_of(lens.seen(at_height(way * ring.x, ring.y)).flat()) > 0;
      });
    });
  };
  Interval scales{0, 20 * length(canvas.box.size()) / radius};
  for (int halving = 0; halving < 18; ++halving) {
    const double middle = (scales.low + scales.high) / 2;
    (fits(middle) ? scales.low : scales.high) = middle;
  }
  return 0.985 * scales.low;
}

Lens lens_of(const Camera& camera, Point3 target, double scale, const Canvas& canvas,
             const std::vector<Point3>& points) {
  Lens lens = lens_round(rings_round(points, target), camera, scale * fixed(camera.zoom), canvas);
  lens.target = target;
  return lens;
}

}  // namespace inkfield
