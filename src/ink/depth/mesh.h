#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/progress.h"
#include "geometry/point3.h"

namespace inkfield {

/// Three vertices. Neighbours run the same way round, but that may be either way.
using Face = std::array<std::uint32_t, 3>;

struct Mesh {
  std::vector<Point3> vertices;
  std::vector<Face> faces;

  std::uint32_t add(Point3 vertex) {
    vertices.push_back(vertex);
    return static_cast<std::uint32_t>(vertices.size() - 1);
  }
  void add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    faces.push_back({a, b, c});
    faces.push_back({a, c, d});
  }
  /// Across a face, and as long as twice its area.
  [[nodiscard]] Point3 area_of(const Face& face) const {
    return cross(vertices[face[1]] - vertices[face[0]], vertices[face[2]] - vertices[face[0]]);
  }
};

/// Finds the faces that meet at a vertex.
class VertexFaces {
 public:
  explicit VertexFaces(const Mesh& mesh);

  [[nodiscard]] std::span<const std::uint32_t> at(std::uint32_t vertex) const {
    return std::span(members_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> members_;
};

// These lie about the origin. The round ones stray by at most `tolerance` from their true form.
[[nodiscard]] Mesh sphere_mesh(double radius, double tolerance);
[[nodiscard]] Mesh torus_mesh(double ring, double tube, double tolerance);
[[nodiscard]] Mesh box_mesh(Point3 size);

/// Scales a mesh, turns it by so many degrees about x, y and z, and moves it.
void place_mesh(Mesh& mesh, double scale, Point3 degrees, Point3 center);

}  // namespace inkfield
