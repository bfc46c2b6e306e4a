#include "depth/mesh.h"

#include <numbers>
#include <numeric>

namespace inkfield {
namespace {

/// How many sides a circle needs, if a quad's diagonal is to stay within the tolerance too.
std::uint32_t sides_for(double radius, double tolerance) {
  return 4 * static_cast<std::uint32_t>(
                 std::clamp(std::numbers::pi * std::sqrt(radius / tolerance) / 4, 6.0, 200.0));
}

/// Turns a profile of radii and heights round the z axis.
Mesh turned_on_lathe(const Polyline& profile, bool is_closed, std::uint32_t sides) {
  Mesh mesh;
  const auto rings = static_cast<std::uint32_t>(profile.size());
  for (const Point p : profile) {
    for (std::uint32_t side = 0; side < sides; ++side)
      mesh.add(at_height(direction(360.0 * side / sides) * p.x, p.y));
  }
  for (std::uint32_t ring = 0; ring + (is_closed ? 0 : 1) < rings; ++ring) {
    const std::uint32_t own = ring * sides;
    const std::uint32_t above = (ring + 1) % rings * sides;
    for (std::uint32_t side = 0; side < sides; ++side) {
      const std::uint32_t next = (side + 1) % sides;
      mesh.add_quad(own + side, own + next, above + next, above + side);
    }
  }
  return mesh;
}

}  // namespace

VertexFaces::VertexFaces(const Mesh& mesh)
    : starts_(mesh.vertices.size() + 2), members_(3 * mesh.faces.size()) {
  for (const Face& face : mesh.faces) {
    for (const std::uint32_t vertex : face) ++starts_[vertex + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t i = 0; i < mesh.faces.size(); ++i) {
    for (const std::uint32_t vertex : mesh.faces[i]) members_[starts_[vertex + 1]++] = i;
  }
}

Mesh sphere_mesh(double radius, double tolerance) {
  const std::uint32_t sides = sides_for(radius, tolerance);
  Polyline profile;
  for (std::uint32_t i = 0; i <= sides / 2; ++i)
    profile.push_back(direction(360.0 * i / sides - 90) * radius);
  return turned_on_lathe(profile, false, sides);
}

Mesh torus_mesh(double ring, double tube, double tolerance) {
  const std::uint32_t sides = sides_for(tube, tolerance);
  Polyline profile;
  for (std::uint32_t i = 0; i < sides; ++i)
    profile.push_back(Point{ring, 0} + direction(360.0 * i / sides) * tube);
  return turned_on_lathe(profile, true, sides_for(ring + tube, tolerance));
}

Mesh box_mesh(Point3 size) {
  Mesh mesh;
  for (const double z : {-size.z / 2, size.z / 2}) {
    for (const Point corner : corners_of({size.flat() / -2, size.flat() / 2}))
      mesh.add(at_height(corner, z));
  }
  for (std::uint32_t side = 0; side < 4; ++side)
    mesh.add_quad(side, (side + 1) % 4, (side + 1) % 4 + 4, side + 4);
  mesh.add_quad(3, 2, 1, 0);
  mesh.add_quad(4, 5, 6, 7);
  return mesh;
}

void place_mesh(Mesh& mesh, double scale, Point3 degrees, Point3 center) {
  const std::array turns{direction(degrees.x), direction(degrees.y), direction(degrees.z)};
  for (Point3& p : mesh.vertices) {
    const Point yz = rotated({p.y, p.z}, turns[0]);
    const Point zx = rotated({yz.y, p.x}, turns[1]);
    p = center + at_height(rotated({zx.y, yz.x}, turns[2]), zx.x) * scale;
  }
}

}  // namespace inkfield
