#include "depth/lighting.h"

#include <iterator>
#include <numbers>
#include <utility>

namespace inkfield {
namespace {

/// Gives the normal at any point of a face.
class NormalSmoother {
 public:
  NormalSmoother(const Surfaces& surfaces, const Progress& progress)
      : surfaces_(&surfaces), around_(surfaces.mesh), areas_(surfaces.mesh.faces.size()) {
    each_in_parallel(areas_.size(), 8192, progress.silent(), [&](std::size_t i) {
      areas_[i] = surfaces.mesh.area_of(surfaces.mesh.faces[i]);
    });
  }

  [[nodiscard]] Point3 area_of(std::uint32_t face) const { return areas_[face]; }

  /// At each corner, the mean of the faces there that no crease sets apart.
  [[nodiscard]] std::array<Point3, 3> corners_of(std::uint32_t face) const {
    constexpr std::size_t most_faces = 1000;  // more make the tip of a cone, which has no normal
    const Point3 own = unit(areas_[face]);
    const double cosine = std::max(surfaces_->finish_of(face).crease_cosine, 0.0);
    std::array<Point3, 3> normals{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto others = around_.at(surfaces_->mesh.faces[face][corner]);
      Point3 sum = areas_[face] * 1e-6;
      for (const std::uint32_t other :
           others.first(others.size() > most_faces ? 0 : others.size())) {
        if (dot(own, areas_[other]) > cosine * length(areas_[other])) sum += areas_[other];
      }
      normals[corner] = unit(sum);
    }
    return normals;
  }

  [[nodiscard]] Point3 at(std::uint32_t face, const std::array<Point3, 3>& corners,
                          Point3 p) const {
    const Mesh& mesh = surfaces_->mesh;
    Point3 sum;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Point3 opposite = cross(mesh.vertices[mesh.faces[face][(corner + 1) % 3]] - p,
                                    mesh.vertices[mesh.faces[face][(corner + 2) % 3]] - p);
      sum += corners[corner] * std::max(dot(opposite, areas_[face]), 0.0);
    }
    return unit(sum);
  }

 private:
  const Surfaces* surfaces_;
  VertexFaces around_;
  std::vector<Point3> areas_;
};

/// What a far light reaches.
class ShadowMap {
 public:
  /// It covers what `sample` spans, in so many cells along its longer side.
  ShadowMap(const Mesh& mesh, const Lens& lens, const std::vector<Point3>& sample, double cells,
            const Progress& progress)
      : lens_(lens) {
    Box box;
    for (const Point3 p : sample) box.include(lens.seen(p).flat());
    cell_ = std::max({box.size().x, box.size().y, 1e-9}) / cells;
    box = box.grown(8 * cell_);
    DepthMap map(box, static_cast<std::size_t>(box.size().x / cell_),
                 static_cast<std::size_t>(box.size().y / cell_));
    std::vector<Point3> seen;
    seen.reserve(mesh.vertices.size());
    for (const Point3 p : mesh.vertices) seen.push_back(lens.seen(p));
    for (const Face& face : mesh.faces) {
      progress.check();
      map.draw(seen, face, 0);
    }
    nearness_ = std::move(map.nearness);
  }

  [[nodiscard]] Point3 way() const { return lens_.toward; }

  /// From 0 in its shadow to 1 in its light.
  [[nodiscard]] double share_at(const SurfacePoint& point) const {
    // A little off the surface, or that would shade itself.
    const Point3 seen = lens_.seen(point.place + point.normal * (1.5 * cell_));
    const Point p = seen.flat() - nearness_.box.low;
    const double x = std::clamp(p.x * nearness_.cells_per_unit.x - 0.5, 0.0,
                                static_cast<double>(nearness_.columns) - 1.001);
    const double y = std::clamp(p.y * nearness_.cells_per_unit.y - 0.5, 0.0,
                                static_cast<double>(nearness_.rows) - 1.001);
    const double across = x - static_cast<int>(x);
    const auto in_row = [&](int row) {
      const float* const pair = &nearness_.row(
          static_cast<std::size_t>(row))[static_cast<std::size_t>(static_cast<int>(x))];
      return (pair[0] < seen.z + cell_ ? 1 - across : 0) + (pair[1] < seen.z + cell_ ? across : 0);
    };
    const double upper = in_row(static_cast<int>(y));
    return upper + (y - static_cast<int>(y)) * (in_row(static_cast<int>(y) + 1) - upper);
  }

 private:
  Lens lens_;
  double cell_;
  Grid nearness_;
};

Lens lens_along(Point3 way) {
  const Point3 right = unit(cross(way, std::abs(way.z) < 0.9 ? Point3{0, 0, 1} : Point3{1, 0, 0}));
  return {right, cross(way, right), way};
}

/// Directions that are spread evenly over a cap round a lens's own, which ends at a cosine.
std::vector<Lens> lenses_round(const Lens& middle, double rim_cosine, int count) {
  std::vector<Lens> lenses;
  for (int i = 0; i < count; ++i) {
    const double cosine = 1 - (1 - rim_cosine) * (i + 0.5) / count;
    const Point aside = direction(360.0 * i / std::numbers::phi) * std::sqrt(1 - cosine * cosine);
    lenses.push_back(
        lens_along(middle.toward * cosine + middle.right * aside.x + middle.down * aside.y));
  }
  return lenses;
}

std::vector<ShadowMap> shadow_maps(const std::vector<Lens>& lenses, const Mesh& mesh,
                                   const std::vector<Point3>& sample, double cells,
                                   const Progress& progress) {
  std::vector<std::vector<ShadowMap>> made(lenses.size());
  each_in_parallel(lenses.size(), 1, progress, [&](std::size_t i) {
    made[i].emplace_back(mesh, lenses[i], sample, cells, progress);
  });
  std::vector<ShadowMap> maps;
  maps.reserve(made.size());
  for (std::vector<ShadowMap>& own : made) maps.push_back(std::move(own[0]));
  return maps;
}

/// The share that reaches a point of the light that it faces.
double openness(const SurfacePoint& point, const std::vector<ShadowMap>& maps) {
  double faced = 1e-9;
  double reached = 1e-9;
  for (const ShadowMap& map : maps) {
    const double weight = dot(point.normal, map.way());
    if (weight <= 0) continue;
    faced += weight;
    reached += weight * map.share_at(point);
  }
  return reached / faced;
}

}  // namespace

std::vector<SurfacePoint> surface_points(const SeenSurfaces& view, const Grid& cells,
                                         const Progress& progress) {
  const NormalSmoother normals(view.surfaces(), progress);
  std::vector<std::vector<SurfacePoint>> bands(cells.rows / SeenSurfaces::band_rows + 1);
  view.each_band(
      cells.box, cells.columns, cells.rows, progress,
      [&](std::size_t first_row, const DepthMap& map) {
        std::uint32_t known = no_face;
        std::array<Point3, 3> corners{};
        for (std::size_t i = 0;
             i < std::min(map.nearness.rows, SeenSurfaces::band_rows) * cells.columns; ++i) {
          const std::uint32_t face = map.faces[i];
          if (face == no_face || view.surfaces().finish_of(face).lines == SolidLines::none)
            continue;
          if (std::exchange(known, face) != face) corners = normals.corners_of(face);
          const Point3 place = view.lens().place_of(
              at_height(map.nearness.middle_of(i % cells.columns, i / cells.columns),
                        map.nearness.values[i]));
          const double side =
              dot(normals.area_of(face), view.lens().way_to_eye(place)) < 0 ? -1 : 1;
          bands[first_row / SeenSurfaces::band_rows].push_back(
              {first_row * cells.columns + i, face, place,
               normals.at(face, corners, place) * side});
        }
      });
  std::vector<SurfacePoint> points;
  for (const std::vector<SurfacePoint>& band : bands)
    std::ranges::copy(band, std::back_inserter(points));
  return points;
}

std::vector<double> brightness_of(const std::vector<SurfacePoint>& points, const SeenSurfaces& view,
                                  const Light& light, double azimuth, const Progress& progress) {
  std::vector<Point3> sample;
  for (std::size_t i = 0; i < points.size(); i += points.size() / 20'000 + 1)
    sample.push_back(points[i].place);
  const Mesh& mesh = view.surfaces().mesh;
  const Lens lamp = lens_from(fixed(light.elevation), azimuth + fixed(light.azimuth));
  // The lamp is a few degrees wide, so a shadow softens as it lengthens.
  const std::vector<ShadowMap> lamps = shadow_maps(lenses_round(lamp, 0.997, light.shadows ? 6 : 0),
                                                   mesh, sample, 500, progress.part(0, 0.2));
  const std::vector<ShadowMap> sky =
      shadow_maps(lenses_round(view.lens(), -0.7, 26), mesh, sample, 200, progress.part(0.2, 0.7));
  std::vector<double> brightness(points.size());
  each_in_parallel(points.size(), 1024, progress.part(0.7, 1), [&](std::size_t i) {
    const SurfacePoint& point = points[i];
    const double direct = std::max(dot(point.normal, lamp.toward), 0.0) * openness(point, lamps);
    // The surroundings are brighter behind the viewer, which keeps a form round in its own shade.
    const double ambient =
        openness(point, sky) * (0.65 + 0.35 * dot(point.normal, view.lens().toward));
    brightness[i] = light.ambient * ambient + (1 - light.ambient) * direct;
  });
  return brightness;
}

}  // namespace inkfield
