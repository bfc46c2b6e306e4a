#include "depth/settings.h"

#include <fmt/format.h>

#include "core/error.h"
#include "random/sampler.h"

namespace inkfield {
namespace {

void check_goes_by_place(const std::optional<Formula>& formula, const char* key,
                         Operation last_axis) {
  if (!formula) return;
  for (const FormulaNode& node : *formula->nodes) {
    if (node.operation > last_axis && node.operation < Operation::ordinal)
      throw KeyError(
          key,
          fmt::format("describes a form that stands still, so it can go only by {} and the params",
                      last_axis == Operation::z ? "x, y, z" : "x, y"));
  }
}

void fix(Distribution& value, const Stream& stream) { value = draw(value, stream); }

template <class Parts>
void fix(Parts& values, const Stream& stream) {
  int index = 0;
  std::apply([&](auto&... part) { (fix(part, stream / std::to_string(index++)), ...); },
             parts(values));
}

template <class Setting>
void fix(std::optional<Setting>& value, const Stream& stream) {
  if (value) fix(*value, stream);
}

}  // namespace

void check(const Terrain& terrain) {
  check_goes_by_place(terrain.height, "height", Operation::y);
  const auto* const part = std::get_if<Crop>(&terrain.crop);
  if (part != nullptr &&
      (part->width <= 0 || part->height <= 0 || part->left + part->width > 1 + 1e-9 ||
       part->top + part->height > 1 + 1e-9))
    throw KeyError("crop",
                   "must be a part of the map; its left and its width add up to at most 1, as do "
                   "its top and its height");
  if (part == nullptr && std::get<CropWord>(terrain.crop) == CropWord::route && !terrain.route)
    throw KeyError("crop", R"(is "route", but there is none; add one, as in route = "run.gpx")");
}

void check(const Solid& solid) {
  std::vector<std::string> forms;
  for (const auto& [key, is_given] : {std::pair{"sphere", solid.sphere.has_value()},
                                      {"box", solid.box.has_value()},
                                      {"torus", solid.torus.has_value()},
                                      {"distance", solid.distance.has_value()},
                                      {"mesh", solid.is_model()}}) {
    if (is_given) forms.emplace_back(key);
  }
  if (forms.size() > 1)
    throw KeyError(forms[1], fmt::format("cannot stand beside {}; give each a [[solid]] of its own",
                                         forms[0]));
  check_goes_by_place(solid.distance, "distance", Operation::z);
}

Depth pinned(Depth depth, const Stream& seed) {
  if (std::optional<Camera>& camera = depth.camera) {
    const Stream stream = seed / "camera";
    fix(camera->elevation, stream / "elevation");
    fix(camera->azimuth, stream / "azimuth");
    fix(camera->perspective, stream / "perspective");
    fix(camera->zoom, stream / "zoom");
    fix(camera->center, stream / "center");
  }
  if (std::optional<Light>& light = depth.light) {
    fix(light->elevation, seed / "light" / "elevation");
    fix(light->azimuth, seed / "light" / "azimuth");
  }
  for (std::size_t i = 0; i < depth.solids.size(); ++i) {
    Solid& solid = depth.solids[i];
    const Stream stream = seed / "solid" / solid.name.value_or(std::to_string(i));
    fix(solid.sphere, stream / "sphere");
    fix(solid.box, stream / "box");
    fix(solid.torus, stream / "torus");
    fix(solid.size, stream / "size");
    fix(solid.center, stream / "center");
    fix(solid.base, stream / "base");
    fix(solid.rotate, stream / "rotate");
    fix(solid.axis, stream / "axis");
    if (solid.axis || solid.lines != SolidLines::slices) continue;
    const auto [round, tilt] = (stream / "axis").pair(0);
    const Point lean = direction(360 * round) * (0.2 + 0.35 * tilt);
    solid.axis = RandomPoint3{lean.x, lean.y, 1.0};
  }
  return depth;
}

}  // namespace inkfield
