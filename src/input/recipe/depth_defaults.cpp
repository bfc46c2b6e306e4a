// The defaults of a scene with depth.

#include <fmt/format.h>

#include "core/text.h"
#include "recipe/loading.h"
#include "recipe/photo_defaults.h"
#include "recipe/photo_pens.h"
#include "sim/forces/magnets.h"

namespace inkfield {
namespace {

void fill_route_pen(Terrain& terrain, const Scene& scene, std::vector<Pen>& pens) {
  if (!terrain.has_route() || terrain.route_pen) return;
  terrain.route_pen = "route";
  if (is_among("route", names_in(pens))) return;
  for (const Pen& pen : pens) {
    const auto is_its_pen = [&](const Family& family) { return draws_with(family, pen.name); };
    if (pen.name == terrain.pen || std::ranges::any_of(scene.families, is_its_pen) ||
        std::ranges::count(scene.depth.solids, std::optional(pen.name), &Solid::pen) > 0)
      continue;
    terrain.route_pen = pen.name;
    return;
  }
  pens.push_back(route_pen());
}

void warn_of_idle_tables(const Scene& scene, const Field& table, bool has_force, bool has_flow) {
  const Depth& depth = scene.depth;
  const Field light = table.member("light", anything);
  if (!depth.is_engraved() && light.node->position.line > 0 && !light.node->position.is_stored)
    light.warn("light has no effect: nothing is engraved");
  const bool is_steered = depth.is_engraved() && has_flow;
  if (has_force && !is_steered && scene.families.empty() && !wants_trails(scene))
    table.member(depth.terrain ? "terrain" : "solid", anything)
        .warn(
            R"(the forces have no effect: only magnets or a field steer an engraving, and trails need terrain.lines = "trails" or a [[family]])");
}

}  // namespace

void settle_depth(Loading& loading, std::size_t index) {
  Scene& scene = loading.recipe.scenes[index];
  Depth& depth = scene.depth;
  const Field table = loading.scene_field(index);
  const Value& given = *table.node;
  const bool has_force = any_is_on(scene.forces) && !moves_in_space(scene.forces);
  const bool has_flow = scene.forces.magnets || scene.forces.field;
  bool needs_magnets = false;
  if (std::optional<Terrain>& terrain = depth.terrain) {
    if (!terrain->has_map() && !terrain->height) terrain->height = parse_formula(default_height);
    if (!given["terrain"]["lines"].is_set() && has_force) terrain->lines = TerrainLines::trails;
    needs_magnets = terrain->lines == TerrainLines::trails && !any_is_on(scene.forces);
  }
  for (std::size_t i = 0; i < depth.solids.size(); ++i) {
    Solid& solid = depth.solids[i];
    if (!solid.sphere && !solid.box && !solid.torus && !solid.distance && !solid.is_model())
      solid.sphere = 40.0;
    if (!given["solid"][i]["lines"].is_set() && has_flow && !solid.axis)
      solid.lines = SolidLines::flow;
    needs_magnets = needs_magnets || (solid.lines == SolidLines::flow && !has_flow);
  }
  if (needs_magnets) scene.forces.magnets.put(photo_magnets());
  if (has_depth(scene) && !depth.camera) depth.camera.emplace();
  if (depth.is_engraved() && !depth.light) depth.light.emplace();
  warn_of_idle_tables(scene, table, has_force, has_flow);
}

bool wants_trails(const Scene& scene) {
  const Depth& depth = scene.depth;
  if (moves_in_space(scene.forces)) return !depth.is_engraved();
  return depth.terrain ? depth.terrain->lines == TerrainLines::trails : depth.solids.empty();
}

DefaultFamilies draped_families(const Scene& scene, const Canvas& canvas) {
  // A low camera sees more ground than the canvas is high.
  const Point room = canvas.box.size();
  const PlanSize size = scene.depth.terrain.value_or(Terrain{}).size.value_or(
      PlanSize{room.x, 1.35 * std::max(room.x, room.y)});
  const Point half = Point{size.width, size.depth} / 2;
  DefaultFamilies defaults = photo_families(scene.forces, {Pen{}}, {{half * -1, half}}, half * 2);
  defaults.fit = false;
  return defaults;
}

bool lacks_pen(const Depth& depth) {
  return (depth.terrain && !depth.terrain->pen) ||
         std::ranges::any_of(depth.solids, [](const Solid& solid) { return !solid.pen; });
}

void fill_depth_gaps(Recipe& recipe, std::size_t index, const Value& given,
                     const std::vector<std::string>& spare) {
  Scene& scene = recipe.scenes[index];
  Depth& depth = scene.depth;
  if (!depth.has_surfaces()) return;
  const std::vector<std::string> pens = names_in(recipe.pens);
  const auto is_taken = [&](const std::string& pen) {
    return pen == "route" || (depth.terrain && depth.terrain->route_pen == pen) ||
           std::ranges::any_of(depth.solids, [&](const Solid& solid) {
             return solid.pen.value_or(solid.name.value_or("")) == pen;
           });
  };
  const auto first_free = std::ranges::find_if_not(spare, is_taken);
  const std::string usual = is_among(scene.name, pens)  ? scene.name
                            : first_free != spare.end() ? *first_free
                                                        : spare.front();
  for (Solid& solid : depth.solids) {
    if (!solid.pen) solid.pen = solid.name && is_among(*solid.name, pens) ? solid.name : usual;
  }
  if (!depth.terrain) return;
  Terrain& terrain = *depth.terrain;
  if (!terrain.pen) terrain.pen = usual;
  if (terrain.lines == TerrainLines::trails) {
    // Lines that are evenly spaced on the ground show its slopes.
    if (!given["paths"]["spacing"].is_set()) scene.paths.spacing = 1.2;
    if (scene.families.size() == 1 && !given["family"][0]["pen"].is_set())
      scene.families[0].pen = always(*terrain.pen);
  }
  fill_route_pen(terrain, scene, recipe.pens);
}

}  // namespace inkfield
