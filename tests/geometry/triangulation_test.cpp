#include "geometry/triangulation.h"

#include <gtest/gtest.h>

#include "random/stream.h"

namespace inkfield {
namespace {

TEST(Triangulations, LeaveTheCircleOfEachTriangleEmpty) {
  std::vector<Point> points(300);
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = Point{Stream(4).pair(i)[0], Stream(4).pair(i)[1]} * 50;
  points.push_back(points[7]);
  const Triangulation mesh = triangulated(points, no_progress);
  ASSERT_EQ(mesh.points.size(), 304);
  EXPECT_EQ(mesh.starts.size(), 3 * (2 + 2 * 300));
  for (std::size_t edge = 0; edge < mesh.starts.size(); edge += 3) {
    const Point a = mesh.points[mesh.starts[edge]];
    const Point b = mesh.points[mesh.starts[edge + 1]] - a;
    const Point c = mesh.points[mesh.starts[edge + 2]] - a;
    ASSERT_GT(cross(b, c), 0);
    const Point center = a + quarter_turn(b * dot(c, c) - c * dot(b, b)) / (2 * cross(b, c));
    for (const Point p : mesh.points) ASSERT_GT(distance(p, center), distance(a, center) - 1e-6);
  }
}

}  // namespace
}  // namespace inkfield
