#include "depth/surface_flow.h"

#include "depth/space_function.h"
#include "formula/functions.h"
#include "sim/forces/field.h"
#include "sim/forces/magnets.h"

namespace inkfield {
namespace {

/// Some surface points, in world units, and the sum of the ways that the forces run at each.
struct FlowBatch {
  std::vector<Point3> places;
  std::vector<Point3> normals;
  std::vector<Point3> ways;

  void add(std::size_t i, Point3 way) {
    if (length(way) < infinity) ways[i] += way;
  }
  /// A flat drift is draped: the line keeps to that course as seen from above.
  [[nodiscard]] Point3 draped(std::size_t i, Point drift) const {
    return cross(at_height(quarter_turn(drift), 0), normals[i]);
  }
};

/// Magnets lie at a height of 0, and pull through space.
void add_magnets(FlowBatch& batch, const Magnets& magnets) {
  const Point turn = direction(fixed(magnets.angle)) * fixed(magnets.speed);
  for (std::size_t i = 0; i < batch.places.size(); ++i) {
    Point3 pull;
    for (const PlacedMagnet& magnet : magnets.place) {
      const Point3 away = batch.places[i] - at_height(fixed(magnet.at), 0);
      const double nearness = 1 / (length(away) + 1e-9);
      double weight = with_polarity(fixed(magnet.power.value_or(magnets.power)), magnets.polarity);
      for (int power = 0; power < magnets.exponent; ++power) weight *= nearness;
      pull += away * weight;
    }
    const Point3 round = unit(cross(batch.normals[i], pull));
    batch.add(i, cross(round, batch.normals[i]) * turn.x + round * turn.y);
  }
}

void add_field(FlowBatch& batch, const FormulaField& field, const World& world) {
  const auto function = [&](const Formula& formula) {
    return SpaceFunction(formula, world.random / "field");
  };
  const std::size_t count = batch.places.size();
  const std::vector<double> speeds = function(field.speed).at(batch.places);
  if (field.direction) {
    const std::vector<double> angles = function(*field.direction).at(batch.places);
    for (std::size_t i = 0; i < count; ++i)
      batch.add(i, batch.draped(i, {formula_cos(angles[i]), formula_sin(angles[i])}) * speeds[i]);
  }
  if (field.level) {
    const std::vector<Point3> slopes =
        function(*field.level).slopes_at(batch.places, 1e-3 / world.settings.scale);
    for (std::size_t i = 0; i < count; ++i)
      batch.add(i, unit(cross(batch.normals[i], slopes[i])) * speeds[i]);
  }
  const FormulaPair* const push = field.acceleration ? &*field.acceleration : nullptr;
  for (const FormulaPair* const pair : {field.flat_drift(), push}) {
    if (pair == nullptr) continue;
    const std::vector<double> x = function(pair->x).at(batch.places);
    const std::vector<double> y = function(pair->y).at(batch.places);
    for (std::size_t i = 0; i < count; ++i) batch.add(i, batch.draped(i, {x[i], y[i]}));
  }
  if (const FormulaTriple* const drift = field.space_drift()) {
    const std::vector<double> x = function(drift->x).at(batch.places);
    const std::vector<double> y = function(drift->y).at(batch.places);
    const std::vector<double> z = function(drift->z).at(batch.places);
    for (std::size_t i = 0; i < count; ++i)
      batch.add(i, cross(cross(batch.normals[i], {x[i], y[i], z[i]}), batch.normals[i]));
  }
}

/// A face that lies in a slice has no way of its own, and takes a straight one.
Point3 slice_way(Point3 normal, Point3 axis) {
  const Point3 way = cross(normal, unit(axis));
  return length(way) > 1e-3 ? way : cross(normal, {0.36, 0.8, 0.48});
}

/// Evens out the roughness of a scan, but mixes nothing across an outline.
void smooth_along_surfaces(std::vector<Point>& doubled, const std::vector<SurfacePoint>& points,
                           const Grid& cells, const SeenSurfaces& view, const Progress& progress) {
  constexpr int rounds = 8;
  std::vector<std::uint32_t> point_in(cells.values.size() + 2 * cells.columns,
                                      no_face);  // with a row more at each end
  for (std::uint32_t i = 0; i < points.size(); ++i) point_in[points[i].cell + cells.columns] = i;
  const double reach = 6 * cells.cell_size().x / view.lens().scale;
  std::vector<std::array<std::uint32_t, 4>> neighbours(points.size());
  each_in_parallel(points.size(), 4096, progress, [&](std::size_t i) {
    const SurfacePoint& own = points[i];
    const std::size_t cell = own.cell + cells.columns;
    for (std::size_t side = 0; const std::size_t beside :
                               {cell - 1, cell + 1, cell - cells.columns, cell + cells.columns}) {
      const std::uint32_t j = point_in[beside];
      const bool is_joined =
          j != no_face &&
          view.surfaces().parts[points[j].face] == view.surfaces().parts[own.face] &&
          dot(points[j].normal, own.normal) > 0.8 && length(points[j].place - own.place) < reach;
      neighbours[i][side++] = is_joined ? j : static_cast<std::uint32_t>(i);
    }
  });
  std::vector<Point> next(doubled.size());
  for (int round = 0; round < rounds; ++round) {
    each_in_parallel(points.size(), 8192, progress, [&](std::size_t i) {
      const auto [a, b, c, d] = neighbours[i];
      next[i] = (doubled[i] + doubled[a] + doubled[b] + doubled[c] + doubled[d]) * 0.2;
    });
    doubled.swap(next);
  }
}

}  // namespace

FlowField surface_flow(const std::vector<SurfacePoint>& points, const Grid& cells,
                       const SeenSurfaces& view, const Forces& forces, const World& world,
                       const Progress& progress) {
  const bool flows =
      std::ranges::count(view.surfaces().finishes, SolidLines::flow, &Finish::lines) > 0;
  const Lens& lens = view.lens();
  std::vector<Point> doubled(points.size());
  in_parallel({0, points.size()}, 4096, progress.silent(), [&](Range piece) {
    const auto own = std::span(points).subspan(piece.begin, piece.size());
    FlowBatch batch{{}, {}, std::vector<Point3>(own.size())};
    for (const SurfacePoint& point : own) {
      batch.places.push_back(point.place * (1 / world.settings.scale));
      batch.normals.push_back(point.normal);
    }
    if (flows && forces.magnets) add_magnets(batch, *forces.magnets);
    if (flows && forces.field) add_field(batch, *forces.field, world);
    for (std::size_t i = 0; i < own.size(); ++i) {
      const Finish& finish = view.surfaces().finish_of(own[i].face);
      const bool is_sliced = finish.lines == SolidLines::slices || batch.ways[i] == Point3{};
      const Point3 way = unit(is_sliced ? slice_way(own[i].normal, finish.axis) : batch.ways[i]);
      const Point on_page = unit(
          (lens.seen(own[i].place + way * (0.01 / lens.scale)) - lens.seen(own[i].place)).flat());
      doubled[piece.begin + i] = rotated(on_page, on_page);
    }
  });
  smooth_along_surfaces(doubled, points, cells, view, progress.silent());
  FlowField flow{cells, cells};
  for (std::size_t i = 0; i < points.size(); ++i) {
    flow.cosine.values[points[i].cell] = static_cast<float>(doubled[i].x);
    flow.sine.values[points[i].cell] = static_cast<float>(doubled[i].y);
  }
  return flow;
}

}  // namespace inkfield
