#include "depth/model.h"

#include <utility>

#include "core/error.h"
#include "core/packing.h"
#include "core/parallel.h"

namespace inkfield {
namespace {

constexpr int model_bits = 16;
constexpr double model_steps = (1 << model_bits) - 1;  // along its longest side

/// Interleaves the bits of whole coordinates, so that places near each other sort together.
std::int64_t morton_code(Point3 p) {
  std::int64_t code = 0;
  int axis = 0;
  for (const double coordinate : {p.x, p.y, p.z}) {
    const auto whole = static_cast<std::int64_t>(coordinate);
    for (int bit = 0; bit < model_bits; ++bit) code |= (whole >> bit & 1) << (3 * bit + axis);
    ++axis;
  }
  return code;
}

Point3 morton_place(std::int64_t code) {
  std::array<int, 3> whole{};
  for (int bit = 0; bit < 3 * model_bits; ++bit)
    whole[static_cast<std::size_t>(bit % 3)] |= static_cast<int>(code >> bit & 1) << (bit / 3);
  return {1.0 * whole[0], 1.0 * whole[1], 1.0 * whole[2]};
}

Point3 on_lattice(Point3 p) { return {std::round(p.x), std::round(p.y), std::round(p.z)}; }

/// Merges the vertices in each cube of `side` steps into their mean, and sorts all that is left.
Mesh welded(const Mesh& mesh, double side, const Progress& progress) {
  std::vector<std::pair<std::int64_t, std::uint32_t>> order(mesh.vertices.size());
  each_in_parallel(order.size(), 8192, progress.silent(), [&](std::size_t i) {
    order[i] = {morton_code(mesh.vertices[i] * (1 / side)), static_cast<std::uint32_t>(i)};
  });
  std::ranges::sort(order, progress.less());
  Mesh result;
  std::vector<std::uint32_t> merged(order.size());
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    Point3 sum;
    for (; end < order.size() && order[end].first == order[first].first; ++end) {
      sum += mesh.vertices[order[end].second];
      merged[order[end].second] = static_cast<std::uint32_t>(result.vertices.size());
    }
    result.add(on_lattice(sum * (1 / static_cast<double>(end - first))));
  }
  for (const Face& given : mesh.faces) {
    Face face{merged[given[0]], merged[given[1]], merged[given[2]]};
    std::ranges::sort(face);
    if (face[0] != face[1] && face[1] != face[2]) result.faces.push_back(face);
  }
  std::ranges::sort(result.faces, progress.less());
  result.faces.erase(std::ranges::unique(result.faces).begin(), result.faces.end());
  return result;
}

bool runs_from(const Face& face, std::uint32_t from, std::uint32_t to) {
  return (face[0] == from && face[1] == to) || (face[1] == from && face[2] == to) ||
         (face[2] == from && face[0] == to);
}

/// Spreads the way that one face runs over all that it is joined to.
void orient_faces(Mesh& mesh, const Progress& progress) {
  const VertexFaces around(mesh);
  std::vector<bool> is_settled(mesh.faces.size());
  std::vector<std::uint32_t> queue;
  const auto spread_over = [&](std::uint32_t from, std::uint32_t to) {
    for (const std::uint32_t i :
         around.at(around.at(from).size() < around.at(to).size() ? from : to)) {
      Face& other = mesh.faces[i];
      if (is_settled[i]) continue;
      if (runs_from(other, from, to)) std::swap(other[1], other[2]);
      if (!runs_from(other, to, from)) continue;
      is_settled[i] = true;
      queue.push_back(i);
    }
  };
  std::size_t next = 0;
  for (std::uint32_t first = 0; first < mesh.faces.size(); ++first) {
    if (!is_settled[first]) queue.push_back(first);
    is_settled[first] = true;
    for (; next < queue.size(); ++next) {
      progress.check();
      const Face face = mesh.faces[queue[next]];
      for (std::size_t corner = 0; corner < 3; ++corner)
        spread_over(face[corner], face[(corner + 1) % 3]);
    }
  }
}

}  // namespace

// The numbers are the count of vertices, the steps between their codes, and then for each face the
// step to its first vertex, and from there to the other two.
std::string model_text(Mesh mesh, const Progress& progress) {
  Box3 box;
  for (const Face& face : mesh.faces) {
    for (const std::uint32_t vertex : face) box.include(mesh.vertices[vertex]);
  }
  const double scale = model_steps / box.longest_side();
  if (mesh.faces.empty() || !(scale > 0 && scale < infinity))
    throw InputError("has no faces, but only points or lines; export it as a mesh");
  // A vertex that no face uses is welded away.
  std::vector<Point3> used(mesh.vertices.size(),
                           on_lattice((mesh.vertices[mesh.faces[0][0]] - box.low) * scale));
  for (const Face& face : mesh.faces) {
    for (const std::uint32_t vertex : face)
      used[vertex] = on_lattice((mesh.vertices[vertex] - box.low) * scale);
  }
  mesh.vertices = std::move(used);
  mesh = welded(mesh, 1, progress);
  if (mesh.faces.size() > limits::embedded_triangles) {
    double doubled_area = 0;
    for (const Face& face : mesh.faces) doubled_area += length(mesh.area_of(face));
    Mesh thinned;
    double side = std::max(std::sqrt(doubled_area / limits::embedded_triangles), 2.0);
    while ((thinned = welded(mesh, side, progress)).faces.size() > limits::embedded_triangles)
      side *= 1.2;
    mesh = std::move(thinned);
  }
  if (mesh.faces.empty()) throw InputError("has no faces of any size; export it again");
  orient_faces(mesh, progress);

  std::vector<std::int64_t> numbers{std::ssize(mesh.vertices)};
  std::int64_t last = 0;
  for (const Point3 vertex : mesh.vertices) {
    const std::int64_t code = morton_code(vertex);
    numbers.push_back(code - std::exchange(last, code));
  }
  last = 0;
  for (const auto& [a, b, c] : mesh.faces) {
    numbers.insert(numbers.end(), {a - last, std::int64_t{b} - a, std::int64_t{c} - a});
    last = a;
  }
  return packed(numbers);
}

Mesh model_in(std::string_view text, UpAxis up) {
  const std::vector<std::int64_t> numbers = unpacked(text);
  const std::int64_t count = numbers.empty() ? 0 : numbers[0];
  if (count < 3 || count >= std::ssize(numbers) || (std::ssize(numbers) - 1 - count) % 3 != 0)
    return {};
  Mesh mesh;
  auto next = numbers.begin() + 1;
  for (std::int64_t code = 0; std::ssize(mesh.vertices) < count; ++next) {
    code = (code + *next) % (std::int64_t{1} << 3 * model_bits);
    // A file's axes are right-handed, and the page's are not.
    const Point3 p = morton_place(code);
    mesh.add(up == UpAxis::z ? Point3{p.x, -p.y, p.z} : Point3{p.x, p.z, p.y});
  }
  Box3 box;
  for (std::int64_t first = 0; next != numbers.end(); next += 3) {
    first += next[0];
    Face& face = mesh.faces.emplace_back();
    for (std::size_t corner = 0;
         const std::int64_t vertex : {first, first + next[1], first + next[2]}) {
      if (vertex < 0 || vertex >= count) return {};
      box.include(mesh.vertices[face[corner++] = static_cast<std::uint32_t>(vertex)]);
    }
  }
  if (!(box.longest_side() > 0)) return {};
  for (Point3& p : mesh.vertices) p = (p - box.center()) * (1 / box.longest_side());
  return mesh;
}

}  // namespace inkfield
