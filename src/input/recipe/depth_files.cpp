// The loader's step that embeds models, height maps and routes.

#include <fmt/format.h>

#include "core/files.h"
#include "depth/files/map_file.h"
#include "depth/files/model_file.h"
#include "depth/files/route_file.h"
#include "depth/model.h"
#include "geometry/thinner.h"
#include "recipe/loading.h"
#include "recipe/named_file.h"

namespace inkfield {
namespace {

struct ModelText {
  std::string text;
};
std::size_t bytes_of(const ModelText& model) { return model.text.size(); }

struct SharedMap {
  std::shared_ptr<const MapFile> file;
};
std::size_t bytes_of(const SharedMap& map) { return map.file->map.heights.size() * sizeof(float); }

/// What `read(path)` makes of the file that a key names, or made of it before.
auto read_kept(Loading& loading, const Field& field, const auto& read) {
  const std::filesystem::path path = existing_file(field, *loading.files);
  const Cache& cache = loading.request->cache;
  return naming_file(field, path, [&] {
    const std::string key = cache.keeps_results()
                                ? key_of(path.string(), hash_of(read_file(path, limits::map_bytes)))
                                : "";
    return cache.get(key, *loading.progress,
                     [&] { return read(path, loading.progress->stage("reading")); });
  });
}

void embed_model(Loading& loading, Solid& solid, const Field& table) {
  if (solid.mesh) {
    solid.triangles =
        read_kept(loading, table.member("mesh", anything),
                  [](const auto& path, const Progress& progress) {
                    return ModelText{model_text(read_model(path, progress), progress)};
                  })
            .text;
    if (!(*table.node)["up"].is_set() && extension_of(*solid.mesh) == ".obj") solid.up = UpAxis::y;
  } else if (solid.triangles && model_in(*solid.triangles, solid.up).faces.empty()) {
    table.member("triangles", anything)
        .fail("is cut off or damaged; name the model again with mesh");
  }
}

/// Takes lines from a box to shares of it, and cuts off what lies outside.
std::vector<Polyline> in_shares_of(const Box& box, std::vector<Polyline> lines) {
  std::vector<Polyline> inside;
  for (Polyline& line : lines) {
    for (Point& p : line) p = {(p.x - box.low.x) / box.size().x, (p.y - box.low.y) / box.size().y};
    draw_clipped(inside, thinned(line, 5e-5), {{{{}, {1, 1}}}, {}});
  }
  return inside;
}

/// A box of some proportions about a route, with a margin. `unit_size` is what 1 measures on the
/// ground, each way.
Box box_round_route(const std::vector<Polyline>& lines, double aspect, Point unit_size) {
  const Box own = bounds(lines);
  const double depth =
      1.3 * std::max(own.size().y * unit_size.y, own.size().x * unit_size.x / aspect);
  const Point half = Point{depth * aspect / unit_size.x, depth / unit_size.y} / 2;
  return {own.center() - half, own.center() + half};
}

/// In columns and rows.
std::vector<Polyline> route_on(const MapFile& file, const std::vector<Polyline>& positions,
                               const Box& whole, const Field& field) {
  const int projection = file.place.projection;
  const std::optional<std::vector<Polyline>> lines = on_map(positions, file.place);
  const bool is_on_it = lines && !in_shares_of(whole, *lines).empty();
  if (!lines || (projection == some_utm_zone && !is_on_it)) {
    field.fail(fmt::format(
        "cannot be placed on this map, {}; export the map as a GeoTIFF in WGS 84 (EPSG:4326)",
        projection == some_utm_zone ? "which does not name its projection"
                                    : "whose projection inkfield does not know"));
  }
  if (!is_on_it) field.fail("lies outside the map; download the tile or the area that has it");
  if (!whole.grown(1).encloses(bounds(*lines)))
    field.warn("the route runs off the map, and is drawn only where the map has it");
  return *lines;
}

void embed_map(Loading& loading, Terrain& terrain, const Field& table,
               const std::vector<Polyline>& positions) {
  const Field field = table.member("file", anything);
  const SharedMap shared =
      read_kept(loading, field, [](const auto& path, const Progress& progress) {
        return SharedMap{std::make_shared<const MapFile>(read_map(path, progress))};
      });
  const HeightMap& map = shared.file->map;
  const Point steps{static_cast<double>(map.columns - 1), static_cast<double>(map.rows - 1)};
  const bool has_place = !positions.empty() && shared.file->place.projection != no_projection;
  const std::vector<Polyline> route =
      has_place ? route_on(*shared.file, positions, {{}, steps}, table.member("route", anything))
                : std::vector<Polyline>{};

  Crop crop;
  if (const auto* const given = std::get_if<Crop>(&terrain.crop)) {
    crop = *given;
  } else if (std::get<CropWord>(terrain.crop) == CropWord::route && has_place) {
    const Box wanted = box_round_route(route, 1.1, {map.aspect / steps.x, 1 / steps.y}).grown(1);
    const Box box{Box{{}, steps}.nearest(wanted.low), Box{{}, steps}.nearest(wanted.high)};
    crop = {box.low.x / steps.x, box.low.y / steps.y, box.size().x / steps.x,
            box.size().y / steps.y};
  }
  const PixelWindow window = crossings_in(crop, map);
  // No pen shows much finer ground than this.
  const Point room = lay_out(loading.recipe.page).canvas.box.size();
  const double along = std::max({room.x, room.y, terrain.size.value_or(PlanSize{}).width,
                                 terrain.size.value_or(PlanSize{}).depth}) /
                       0.4;
  terrain.heights = naming_file(field, terrain.file.value_or(""), [&] {
    return heights_text(reduced(map, window, along, loading.progress->silent()));
  });
  if (!has_place) return;

  const auto corner = [](std::size_t x, std::size_t y) {
    return Point{static_cast<double>(x), static_cast<double>(y)};
  };
  const std::vector<Polyline> shares =
      in_shares_of({corner(window.columns.begin, window.rows.begin),
                    corner(window.columns.end - 1, window.rows.end - 1)},
                   route);
  const Field route_field = table.member("route", anything);
  if (shares.empty()) route_field.fail(R"(lies outside the crop; try crop = "route")");
  if (length(bounds(shares).size()) < 0.1 && crop == Crop{})
    route_field.warn(
        R"(the route is small on this map; crop = "route" draws only the ground round it)");
  terrain.track = track_text(shares);
}

void embed_terrain(Loading& loading, Terrain& terrain, const Field& table) {
  const Field route = table.member("route", anything);
  std::vector<Polyline> positions;
  if (terrain.route) {
    const std::filesystem::path path = existing_file(route, *loading.files);
    positions = naming_file(route, path, [&] { return read_route(path); });
    terrain.track.reset();
  }
  if (terrain.track && terrain.file)
    table.member("file", anything)
        .fail("is named anew, and the route must be placed on it anew; name that too");
  if (terrain.track && track_in(*terrain.track).empty())
    table.member("track", anything).fail("is cut off or damaged; name the route again");
  if (terrain.file) {
    embed_map(loading, terrain, table, positions);
  } else if (terrain.heights && heights_in(*terrain.heights).columns == 0) {
    table.member("heights", anything).fail("is cut off or damaged; name the map again with file");
  } else if (terrain.heights && terrain.route) {
    route.fail(
        "cannot be placed, since a recipe does not say where its map lies; name the map's file "
        "too");
  }
  if (!terrain.route || terrain.track) return;
  if (terrain.file)
    route.warn("the map does not say where it lies, so the route is drawn in its middle");
  // A formula's ground is sized only when it is drawn, and has the route on a square in its middle.
  const std::vector<Polyline> flat = flattened(positions);
  terrain.track = track_text(in_shares_of(
      box_round_route(flat, terrain.heights ? aspect_in(*terrain.heights) : 1, {1, 1}), flat));
}

}  // namespace

void read_depth_files(Loading& loading, std::size_t index) {
  Depth& depth = loading.recipe.scenes[index].depth;
  const Field scene = loading.scene_field(index);
  if (depth.terrain) embed_terrain(loading, *depth.terrain, scene.member("terrain", anything));
  const auto is_route_file = [](const Shape& shape) {
    return shape.route && !shape.route->empty();
  };
  if (depth.terrain && depth.terrain->file && !depth.terrain->route &&
      std::ranges::any_of(loading.recipe.shapes, is_route_file))
    scene.member("terrain", anything)
        .warn(
            "a route that is a [[shape]] does not follow the map; terrain.route puts it in its "
            "true place");
  if (depth.solids.size() > limits::solids)
    scene.member("solid", anything)
        .fail(fmt::format("has {} entries; the limit is {}", depth.solids.size(), limits::solids));
  for (std::size_t i = 0; i < depth.solids.size(); ++i) {
    const Field table = scene.member("solid", anything).element(i);
    embed_model(loading, depth.solids[i], table);
    if (embedded_depth_bytes(loading.recipe) > limits::embedded_bytes)
      table.fail(
          fmt::format("brings the recipe's models and maps over the limit of {} MiB; decimate "
                      "them, or use fewer",
                      limits::embedded_bytes >> 20U));
  }
}

}  // namespace inkfield
