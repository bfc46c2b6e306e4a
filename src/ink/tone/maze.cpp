// The line is the outline of a tree that joins evenly scattered points. It passes through the
// triangles between those points, and so cannot cross itself.

#include "tone/maze.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry/cell_chains.h"
#include "geometry/triangulation.h"

namespace inkfield {
namespace {

using MeshEdge = Triangulation::Index;

/// The distance between points, times the density of line that they give.
constexpr double points_apart = 1.8;

/// Puts a point in each cell, row by row, that no earlier point is too near.
std::vector<Point> scattered(const Grid& density, const Canvas& frame, const Stream& random,
                             const Progress& progress) {
  constexpr float least = 0.015F;
  const double cell = density.cell_size().x;
  std::vector<std::uint8_t> is_taken(density.values.size());
  const auto take_round = [&](Point p, std::size_t x, std::size_t y, double radius, double own) {
    const auto reach = static_cast<std::size_t>(1.3 * radius / cell) + 1;
    for (std::size_t row = y; row < std::min(y + reach + 1, density.rows); ++row) {
      for (std::size_t column = x - std::min(x, reach);
           column < std::min(x + reach + 1, density.columns); ++column) {
        const Point away = density.middle_of(column, row) - p;
        // A pale place must not keep points out of a dark one beside it.
        const double ratio = std::max(density.row(row)[column] / own, 0.6);
        if (dot(away, away) * std::max(ratio, 0.6 * ratio * ratio) < radius * radius)
          is_taken[row * density.columns + column] = 1;
      }
    }
  };
  std::vector<Point> points;
  for (std::size_t i = 0; i < is_taken.size(); ++i) {
    if (is_taken[i] != 0 || density.values[i] < least) continue;
    const std::size_t x = i % density.columns;
    const std::size_t y = i / density.columns;
    const double radius = points_apart / density.values[i];
    if (frame.depth_of(density.middle_of(x, y)) < std::min(0.3 * radius, 5.0) + cell / 2) continue;
    progress.check();
    const auto [across, down] = random.pair(i);
    const Point p = density.middle_of(x, y) + Point{across - 0.5, down - 0.5} * cell;
    take_round(p, x, y, radius * (0.88 + 0.24 * random.pair(i, 1)[0]), density.values[i]);
    points.push_back(p);
  }
  return points;
}

/// Marks the half-edges of a tree of short edges, by Kruskal's method.
std::vector<bool> spanning_tree(const Triangulation& mesh, const Canvas& frame,
                                const Stream& random, const Progress& progress) {
  std::vector<std::pair<float, MeshEdge>> edges;
  for (MeshEdge edge = 0; edge < mesh.starts.size(); ++edge) {
    if (mesh.starts[edge] < Triangulation::frame_points || mesh.end_of(edge) < mesh.starts[edge])
      continue;
    const Point from = mesh.points[mesh.starts[edge]];
    const Point to = mesh.points[mesh.end_of(edge)];
    // Branches along the edge would line up as a border.
    const bool is_along_edge =
        std::max(frame.depth_of(from), frame.depth_of(to)) < 0.6 * distance(from, to);
    edges.emplace_back(
        distance(from, to) * (1 + 0.3 * random.uniform(edge)) * (is_along_edge ? 1.5 : 1), edge);
  }
  std::ranges::sort(edges, progress.less());
  std::vector<MeshEdge> leaders(mesh.points.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](MeshEdge point) {
    while (leaders[point] != point) point = leaders[point] = leaders[leaders[point]];
    return point;
  };
  std::vector<bool> is_branch(mesh.starts.size());
  for (const auto& [weight, edge] : edges) {
    const MeshEdge a = leader_of(mesh.starts[edge]);
    const MeshEdge b = leader_of(mesh.end_of(edge));
    if (a == b) continue;
    leaders[std::max(a, b)] = std::min(a, b);
    is_branch[edge] = is_branch[mesh.twins[edge]] = true;
  }
  return is_branch;
}

/// A lone point far out on bare paper would be an antler.
void prune_far_tips(const Triangulation& mesh, std::vector<bool>& is_branch) {
  constexpr double longest = 28;
  for (int round = 0; round < 3; ++round) {
    std::vector<int> branches(mesh.points.size());
    for (MeshEdge edge = 0; edge < is_branch.size(); ++edge)
      branches[mesh.starts[edge]] += is_branch[edge] ? 1 : 0;
    for (MeshEdge edge = 0; edge < is_branch.size(); ++edge) {
      const MeshEdge tip = mesh.starts[edge];
      const MeshEdge root = mesh.end_of(edge);
      if (!is_branch[edge] || branches[tip] > 1 || branches[root] < 2 ||
          distance(mesh.points[tip], mesh.points[root]) < longest)
        continue;
      is_branch[edge] = is_branch[mesh.twins[edge]] = false;
      --branches[root];
    }
  }
}

/// Turns round each point in turn, and goes along each branch that it meets.
Polyline outline_round(const Triangulation& mesh, const std::vector<bool>& is_branch,
                       const Canvas& frame) {
  constexpr double widest = 12;
  std::vector<double> nearest(mesh.points.size(), infinity);
  for (MeshEdge edge = 0; edge < mesh.starts.size(); ++edge) {
    double& own = nearest[mesh.starts[edge]];
    own = std::min(own, distance(mesh.points[mesh.starts[edge]], mesh.points[mesh.end_of(edge)]));
  }
  const auto first = static_cast<MeshEdge>(std::find(is_branch.begin(), is_branch.end(), true) -
                                           is_branch.begin());
  Polyline ring;
  const auto add = [&](MeshEdge point, Point toward, double share) {
    const Point from = mesh.points[point];
    const double furthest = std::min({0.38 * nearest[point], 0.97 * frame.depth_of(from), widest});
    ring.push_back(from + limited((toward - from) * share, furthest));
  };
  MeshEdge edge = first;
  for (bool is_round = false; !is_round; is_round = edge == first) {
    const Point from = mesh.points[mesh.starts[edge]];
    if (!is_branch[edge]) {
      add(mesh.starts[edge], mesh.points[mesh.end_of(edge)], 0.27);
      edge = mesh.twins[Triangulation::previous(edge)];
      continue;
    }
    const MeshEdge corner = mesh.end_of(edge);
    edge = mesh.twins[Triangulation::previous(mesh.twins[edge])];
    if (is_branch[edge]) add(corner, mix(from, mesh.points[mesh.end_of(edge)], 0.5), 0.55);
  }
  return ring;
}

struct MazeCorner {
  Point at;
  std::uint32_t next = 0;
};

/// Each corner becomes a parabola, but a smaller one where that would cut off another corner.
Polyline with_round_corners(const Polyline& ring, Point page, const Progress& progress) {
  constexpr double longest = 5;
  std::vector<MazeCorner> corners;
  CellChains near(page, longest);
  for (const Point p : ring) {
    corners.push_back({p});
    near.put(corners, corners.size() - 1, p);
  }
  Polyline line;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    progress.check();
    const Point tip = ring[i];
    Point in = limited((ring[(i + ring.size() - 1) % ring.size()] - tip) / 2, longest);
    Point out = limited((ring[(i + 1) % ring.size()] - tip) / 2, longest);
    const double area = cross(in, out);
    double share = 1;
    (void)near.any_near(corners, tip, [&](std::size_t other) {
      const double a = cross(corners[other].at - tip, out) / area;
      const double b = cross(in, corners[other].at - tip) / area;
      if (a > 0 && b > 0) share = std::min(share, 0.8 * (a + b));
      return false;
    });
    in = in * share;
    out = out * share;
    const int steps = 2 + static_cast<int>(std::sqrt(5 * length(in + out)));
    for (int step = 0; step <= steps; ++step) {
      const double s = 1.0 * step / steps;
      const Point p = tip + in * ((1 - s) * (1 - s)) + out * (s * s);
      if (line.empty() || distance(p, line.back()) > 1e-3) line.push_back(p);
    }
  }
  if (distance(line.back(), line.front()) <= 1e-3) line.pop_back();
  line.push_back(line.front());
  return line;
}

}  // namespace

Polyline maze_over(const Grid& density, const Canvas& frame, const Stream& random,
                   const Progress& progress) {
  const Triangulation mesh =
      triangulated(scattered(density, frame, random / "points", progress), progress);
  if (mesh.points.size() < Triangulation::frame_points + 2) return {};
  std::vector<bool> is_branch = spanning_tree(mesh, frame, random / "tree", progress);
  prune_far_tips(mesh, is_branch);
  return with_round_corners(outline_round(mesh, is_branch, frame), density.box.high, progress);
}

}  // namespace inkfield
