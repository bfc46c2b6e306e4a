#include "depth/solid_mesh.h"

#include "depth/isosurface.h"
#include "depth/model.h"

namespace inkfield {
namespace {

Mesh form_of(const Solid& solid, const SolidViewing& viewing, const Stream& random,
             const Progress& progress) {
  const Point room = viewing.canvas.box.size();
  const auto magnification_of = [&](double width) {
    return viewing.magnification * (viewing.is_fitted ? std::max(room.y / width, 1.0) : 1);
  };
  const auto tolerance_for = [&](double radius) { return 0.012 / magnification_of(2 * radius); };
  if (solid.triangles) return model_in(*solid.triangles, solid.up);
  if (solid.box) return box_mesh(fixed(*solid.box));
  if (solid.torus) {
    const double ring = fixed(solid.torus->ring);
    return torus_mesh(ring, fixed(solid.torus->tube), tolerance_for(ring));
  }
  if (!solid.distance) {
    const double radius = fixed(solid.sphere.value_or(40.0));
    return sphere_mesh(radius, tolerance_for(radius));
  }
  const SpaceFunction function(*solid.distance, random / "distance");
  double side = std::max(room.x, room.y);
  if (solid.size) {
    side = fixed(*solid.size);
  } else if (reaches_walls(function, side)) {
    side = 0.55 * std::min(room.x, room.y);
  }
  const auto cell_for = [&](double longest_side) {
    return 2.5 * viewing.nib_mm / magnification_of(longest_side);
  };
  return isosurface(function, side, cell_for, progress);
}

}  // namespace

Mesh mesh_of(const Solid& solid, const SolidViewing& viewing, const Stream& random,
             const Progress& progress) {
  Mesh mesh = form_of(solid, viewing, random, progress);
  place_mesh(mesh, 1, fixed(solid.rotate), {});
  double scale = 1;
  double lift = 0;
  if (solid.triangles)
    scale = solid.size ? fixed(*solid.size)
                       : fitting_scale(mesh.vertices, viewing.camera, viewing.canvas, lift);
  Point3 center = fixed(solid.center) - Point3{0, 0, lift * scale};
  if (solid.base) center.z = fixed(*solid.base) - scale * bounds_in_space(mesh.vertices).low.z;
  place_mesh(mesh, scale, {}, center);
  return mesh;
}

}  // namespace inkfield
