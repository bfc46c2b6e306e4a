// Dual contouring, after Ju and others (2002): a vertex in each cell that the surface passes
// through, where the tangent planes on the cell's edges meet. That keeps edges and corners sharp.

#include "depth/isosurface.h"

#include <iterator>

#include "core/parallel.h"

namespace inkfield {
namespace {

using Node3 = std::array<std::size_t, 3>;

/// The function, closed off by the walls of the cube.
struct WalledFunction {
  const SpaceFunction* function;
  double half;

  [[nodiscard]] double past_walls(Point3 p) const {
    return std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) - half;
  }

  [[nodiscard]] std::vector<double> at(std::span<const Point3> places) const {
    std::vector<double> values = function->at(places);
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] =
          std::isnan(values[i]) ? 1e9 : std::min(std::max(values[i], past_walls(places[i])), 1e9);
    return values;
  }

  [[nodiscard]] std::vector<Point3> normals_at(std::span<const Point3> places, double step) const {
    std::vector<Point3> normals = function->slopes_at(places, step);
    const std::vector<double> values = function->at(places);
    for (std::size_t i = 0; i < normals.size(); ++i) {
      const Point3 p = places[i];
      const auto is_wall = [&](double own) {
        return std::abs(own) - half == past_walls(p) ? 1.0 : 0.0;
      };
      normals[i] = unit(past_walls(p) > values[i] ? Point3{is_wall(p.x), is_wall(p.y), is_wall(p.z)}
                                                  : normals[i]);
    }
    return normals;
  }
};

/// Values at the corners of cubic cells.
struct Lattice {
  Lattice(Point3 first, double cell_size, Node3 node_counts)
      : origin(first),
        cell(cell_size),
        counts(node_counts),
        values(counts[0] * counts[1] * counts[2]) {}

  [[nodiscard]] Node3 strides() const { return {1, counts[0], counts[0] * counts[1]}; }
  [[nodiscard]] std::size_t index_of(Node3 n) const {
    return n[0] + counts[0] * (n[1] + counts[1] * n[2]);
  }
  [[nodiscard]] Node3 node_at(std::size_t i) const {
    return {i % counts[0], i / counts[0] % counts[1], i / counts[0] / counts[1]};
  }
  [[nodiscard]] Point3 place_of(Node3 n) const {
    return origin +
           Point3{static_cast<double>(n[0]), static_cast<double>(n[1]), static_cast<double>(n[2])} *
               cell;
  }

  /// Works out the values of the nodes that `is_wanted`.
  void fill(const WalledFunction& function, const Progress& progress, const auto& is_wanted) {
    each_in_parallel(counts[2], 1, progress, [&](std::size_t z) {
      std::vector<Point3> places;
      std::vector<std::size_t> indices;
      for (std::size_t y = 0; y < counts[1]; ++y) {
        for (std::size_t x = 0; x < counts[0]; ++x) {
          if (!is_wanted(Node3{x, y, z})) continue;
          places.push_back(place_of({x, y, z}));
          indices.push_back(index_of({x, y, z}));
        }
      }
      for (std::size_t i = 0; const double value : function.at(places))
        values[indices[i++]] = static_cast<float>(std::max(value, -1e9));
    });
  }

  /// Whether the surface may pass within a cell's width of a node, to judge by the slopes near it.
  [[nodiscard]] bool is_near_surface(std::size_t i) const {
    const Node3 node = node_at(i);
    float steepest = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::size_t stride = strides()[axis];
      for (std::size_t from = std::max<std::size_t>(node[axis], 2) - 2;
           from < std::min(node[axis] + 2, counts[axis] - 1); ++from) {
        const std::size_t at = i - node[axis] * stride + from * stride;
        steepest = std::max(steepest, std::abs(values[at + stride] - values[at]));
      }
    }
    return std::abs(values[i]) <= 1.6F * steepest;
  }

  Point3 origin;
  double cell;
  Node3 counts;
  std::vector<float> values;
};

Lattice sampled_lattice(const WalledFunction& function, const Box3& box, double cell,
                        const Progress& progress) {
  const auto count = [&](double side) { return static_cast<std::size_t>(side / cell) + 3; };
  // Off the round numbers, where a formula's flat faces tend to lie.
  Lattice lattice(box.low - Point3{0.513, 0.487, 0.529} * cell, cell,
                  {count(box.size().x), count(box.size().y), count(box.size().z)});
  lattice.fill(function, progress, [](Node3 /*node*/) { return true; });
  return lattice;
}

Box3 surface_bounds(const WalledFunction& function, const Progress& progress) {
  const Point3 corner{function.half, function.half, function.half};
  const Lattice rough =
      sampled_lattice(function, {corner * -1, corner}, function.half / 24, progress);
  Box3 box;
  const Point3 margin = Point3{0.6, 0.6, 0.6} * rough.cell;
  for (std::size_t i = 0; i < rough.values.size(); ++i) {
    if (!rough.is_near_surface(i)) continue;
    box.include(rough.place_of(rough.node_at(i)) - margin);
    box.include(rough.place_of(rough.node_at(i)) + margin);
  }
  return box;
}

/// Only the nodes near the surface are worked out. The others take a coarser lattice's value.
Lattice fine_lattice(const WalledFunction& function, const Box3& box, double cell,
                     const Progress& progress) {
  constexpr std::size_t ratio = 4;
  const Lattice coarse = sampled_lattice(function, box, ratio * cell, progress);
  std::vector<std::uint8_t> is_near(coarse.values.size());
  each_in_parallel(is_near.size(), 4096, progress,
                   [&](std::size_t i) { is_near[i] = coarse.is_near_surface(i) ? 1 : 0; });
  const auto count = [&](std::size_t axis) { return ratio * (coarse.counts[axis] - 1) + 1; };
  Lattice fine(coarse.origin, cell, {count(0), count(1), count(2)});
  fine.fill(function, progress, [&](Node3 n) {
    const std::size_t nearest =
        coarse.index_of({(n[0] + 2) / ratio, (n[1] + 2) / ratio, (n[2] + 2) / ratio});
    fine.values[fine.index_of(n)] = coarse.values[nearest];
    return is_near[nearest] != 0;
  });
  return fine;
}

/// Where the surface cuts an edge of the lattice.
struct LatticeCut {
  std::size_t node;
  std::size_t axis;
  Point3 place{};
  Point3 normal{};
};

/// Places the cuts by the rule of false position.
void locate_cuts(std::vector<LatticeCut>& cuts, const Lattice& lattice,
                 const WalledFunction& function) {
  struct Bracket {
    Point3 place;
    double value;
  };
  std::vector<std::array<Bracket, 2>> ends;
  for (const LatticeCut& cut : cuts) {
    const auto end_at = [&](std::size_t i) {
      return Bracket{lattice.place_of(lattice.node_at(i)), lattice.values[i]};
    };
    ends.push_back({end_at(cut.node), end_at(cut.node + lattice.strides()[cut.axis])});
  }
  std::vector<Point3> places(cuts.size());
  // The first rounds halve, which also serves where the formula has a kink or a step.
  for (int round = 0; round < 5; ++round) {
    for (std::size_t i = 0; i < cuts.size(); ++i) {
      const auto& [a, b] = ends[i];
      places[i] = mix(a.place, b.place, round < 3 ? 0.5 : a.value / (a.value - b.value));
    }
    if (round == 4) break;
    for (std::size_t i = 0; const double value : function.at(places)) {
      ends[i][(value < 0) == (ends[i][0].value < 0) ? 0 : 1] = {places[i], std::max(value, -1e9)};
      ++i;
    }
  }
  for (std::size_t i = 0; const Point3 normal : function.normals_at(places, 0.002 * lattice.cell)) {
    cuts[i].place = places[i];
    cuts[i++].normal = normal;
  }
}

std::vector<LatticeCut> cuts_in(const Lattice& lattice, const WalledFunction& function,
                                const Progress& progress) {
  const Node3 strides = lattice.strides();
  std::vector<std::vector<LatticeCut>> layers(lattice.counts[2] - 2);
  each_in_parallel(layers.size(), 1, progress, [&](std::size_t layer) {
    for (std::size_t y = 1; y + 1 < lattice.counts[1]; ++y) {
      const std::size_t row = lattice.index_of({0, y, layer + 1});
      for (std::size_t i = row + 1; i + 1 < row + lattice.counts[0]; ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
          if ((lattice.values[i] < 0) != (lattice.values[i + strides[axis]] < 0))
            layers[layer].push_back({i, axis});
        }
      }
    }
    locate_cuts(layers[layer], lattice, function);
  });
  std::vector<LatticeCut> cuts;
  for (const std::vector<LatticeCut>& layer : layers)
    std::ranges::copy(layer, std::back_inserter(cuts));
  return cuts;
}

/// The point nearest to some tangent planes. A weak pull to the cuts' mean settles what they leave
/// open.
Point3 meeting_point(std::span<const LatticeCut* const> cuts, double cell) {
  Point3 mean;
  for (const LatticeCut* const cut : cuts)
    mean += cut->place * (1 / static_cast<double>(cuts.size()));
  constexpr double pull = 0.03;
  std::array<Point3, 3> rows{{{pull, 0, 0}, {0, pull, 0}, {0, 0, pull}}};
  Point3 sum;
  for (const LatticeCut* const cut : cuts) {
    const Point3 n = cut->normal;
    rows = {rows[0] + n * n.x, rows[1] + n * n.y, rows[2] + n * n.z};
    sum += n * dot(n, cut->place - mean);
  }
  const Point3 step = (cross(rows[1], rows[2]) * sum.x + cross(rows[2], rows[0]) * sum.y +
                       cross(rows[0], rows[1]) * sum.z) *
                      (1 / dot(rows[0], cross(rows[1], rows[2])));
  return mean + step * std::min(1.0, cell / std::max(length(step), 1e-300));
}

}  // namespace

Mesh isosurface(const SpaceFunction& function, double side,
                const std::function<double(double)>& cell_for, const Progress& progress) {
  const WalledFunction walled{&function, side / 2};
  const Box3 box = surface_bounds(walled, progress.silent());
  if (box.is_empty()) return {};
  const double longest = box.longest_side();
  const Lattice lattice = fine_lattice(
      walled, box, std::clamp(cell_for(longest), longest / 256, longest / 32), progress.silent());
  const std::vector<LatticeCut> cuts = cuts_in(lattice, walled, progress.silent());

  // Each cut gives a quad, whose corners are in the four cells round its edge.
  std::vector<std::uint64_t>
      corners;  // a cell in the high half, and in the low one the corner's number
  for (const LatticeCut& cut : cuts) {
    const std::size_t u = lattice.strides()[(cut.axis + 1) % 3];
    const std::size_t v = lattice.strides()[(cut.axis + 2) % 3];
    for (const std::uint64_t own : {cut.node, cut.node - u, cut.node - u - v, cut.node - v})
      corners.push_back(own << 32U | corners.size());
  }
  std::ranges::sort(corners, progress.less());
  Mesh mesh;
  std::vector<std::uint32_t> vertex_of(corners.size());
  std::vector<const LatticeCut*> round_cell;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto corner = static_cast<std::uint32_t>(corners[i]);
    vertex_of[corner] = static_cast<std::uint32_t>(mesh.vertices.size());
    round_cell.push_back(&cuts[corner / 4]);
    if (i + 1 < corners.size() && corners[i + 1] >> 32U == corners[i] >> 32U) continue;
    mesh.add(meeting_point(round_cell, lattice.cell));
    round_cell.clear();
  }
  for (std::size_t i = 0; i < cuts.size(); ++i) {
    std::array quad{vertex_of[4 * i], vertex_of[4 * i + 1], vertex_of[4 * i + 2],
                    vertex_of[4 * i + 3]};
    if (lattice.values[cuts[i].node] >= 0) std::swap(quad[1], quad[3]);
    // The diagonal that lies nearer the surface keeps a sharp edge whole.
    const auto misfit = [&](std::size_t a) {
      return std::abs(
          dot(mix(mesh.vertices[quad[a]], mesh.vertices[quad[a + 2]], 0.5) - cuts[i].place,
              cuts[i].normal));
    };
    if (misfit(1) < misfit(0)) std::ranges::rotate(quad, quad.begin() + 1);
    mesh.add_quad(quad[0], quad[1], quad[2], quad[3]);
  }
  return mesh;
}

bool reaches_walls(const SpaceFunction& function, double side) {
  std::vector<Point3> places;
  for (int u = -20; u <= 20; ++u) {
    for (int v = -20; v <= 20; ++v) {
      const Point p = Point{1.0 * u, 1.0 * v} * (side / 40);
      for (const double wall : {-side / 2, side / 2})
        places.insert(places.end(), {{wall, p.x, p.y}, {p.x, wall, p.y}, {p.x, p.y, wall}});
    }
  }
  return std::ranges::any_of(function.at(places), [](double value) { return value < 0; });
}

}  // namespace inkfield
