#include "geometry/triangulation.h"

namespace inkfield {
namespace {

using HalfEdge = Triangulation::Index;

double side_of(Point from, Point to, Point p) { return cross(to - from, p - from); }

/// A near tie counts as outside, so that no two flips undo each other.
bool is_in_circle(Point a, Point b, Point c, Point p) {
  a = a - p;
  b = b - p;
  c = c - p;
  const double first = dot(a, a) * cross(b, c);
  const double second = dot(b, b) * cross(c, a);
  const double third = dot(c, c) * cross(a, b);
  return first + second + third > 1e-10 * (std::abs(first) + std::abs(second) + std::abs(third));
}

/// Adds points one by one, and flips edges until the circle of each triangle is empty again.
class Triangulator {
 public:
  explicit Triangulator(const Box& frame)
      : mesh_{
            corners_of(frame), {0, 1, 2, 0, 2, 3}, std::vector<HalfEdge>(6, Triangulation::none)} {
    link(2, 3);
  }

  void add(Point p) {
    if (!walk_to(p)) return;
    const auto point = static_cast<HalfEdge>(mesh_.points.size());
    mesh_.points.push_back(p);
    const HalfEdge first = triangle_;
    const auto second = static_cast<HalfEdge>(mesh_.starts.size());
    const HalfEdge third = second + 3;
    const HalfEdge a = mesh_.starts[first];
    const HalfEdge b = mesh_.starts[first + 1];
    const HalfEdge c = std::exchange(mesh_.starts[first + 2], point);
    mesh_.starts.insert(mesh_.starts.end(), {b, c, point, c, a, point});
    mesh_.twins.resize(mesh_.starts.size());
    link(second, mesh_.twins[first + 1]);
    link(third, mesh_.twins[first + 2]);
    link(first + 1, second + 2);
    link(second + 1, third + 2);
    link(third + 1, first + 2);
    for (doubtful_ = {first, second, third}; !doubtful_.empty();) {
      const HalfEdge edge = doubtful_.back();
      doubtful_.pop_back();
      flip_if_needed(edge);
    }
  }

  Triangulation take() && { return std::move(mesh_); }

 private:
  [[nodiscard]] Point start_of(HalfEdge edge) const { return mesh_.points[mesh_.starts[edge]]; }

  void link(HalfEdge edge, HalfEdge twin) {
    mesh_.twins[edge] = twin;
    if (twin != Triangulation::none) mesh_.twins[twin] = edge;
  }

  /// Returns whether the point lies strictly inside the triangle where the walk ends.
  bool walk_to(Point p) {
    for (std::size_t steps = 0; steps < mesh_.starts.size(); ++steps) {
      HalfEdge exit = triangle_;
      double least = infinity;
      for (HalfEdge edge = triangle_; edge < triangle_ + 3; ++edge) {
        const double side = side_of(start_of(edge), start_of(Triangulation::next(edge)), p);
        if (side < least) exit = edge;
        least = std::min(least, side);
      }
      if (least > -1e-9) return least > 1e-9;
      triangle_ = mesh_.twins[exit] / 3 * 3;
    }
    return false;
  }

  /// The edge lies opposite the newest point.
  void flip_if_needed(HalfEdge edge) {
    const HalfEdge twin = mesh_.twins[edge];
    if (twin == Triangulation::none) return;
    const HalfEdge from_new = Triangulation::previous(edge);
    const HalfEdge from_far = Triangulation::previous(twin);
    if (!is_in_circle(start_of(edge), start_of(twin), start_of(from_new), start_of(from_far)))
      return;
    mesh_.starts[edge] = mesh_.starts[from_far];
    mesh_.starts[twin] = mesh_.starts[from_new];
    const HalfEdge beyond_far = mesh_.twins[from_far];
    const HalfEdge beyond_new = mesh_.twins[from_new];
    link(edge, beyond_far);
    link(twin, beyond_new);
    link(from_new, from_far);
    doubtful_.insert(doubtful_.end(), {edge, Triangulation::next(twin)});
  }

  Triangulation mesh_;
  HalfEdge triangle_ = 0;
  std::vector<HalfEdge> doubtful_;
};

}  // namespace

Triangulation triangulated(const std::vector<Point>& points, const Progress& progress) {
  const Box box = points.empty() ? Box{{}, {}} : bounds(points);
  Triangulator triangulator(box.grown(1 + length(box.size())));
  for (const Point p : points) {
    progress.check();
    triangulator.add(p);
  }
  return std::move(triangulator).take();
}

}  // namespace inkfield
