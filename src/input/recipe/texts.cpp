#include "recipe/texts.h"

#include "core/cache.h"
#include "document/toml.h"
#include "document/value_of.h"
#include "recipe/keys.h"

namespace inkfield {
namespace {

template <class Item>
std::string hash_of_items(const std::vector<Item>& items) {
  return hash_of({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

}  // namespace

Value keys_of(const Recipe& recipe) { return value_of(recipe); }
Value keys_of(const SvgKeys& keys) { return value_of(keys); }
Value keys_of(const Pen& pen) { return value_of(pen); }
Value keys_of(const Family& family) { return value_of(family); }
Value keys_of(const Shape& shape) { return value_of(shape); }

std::string cache_key(Scene scene, const SceneContext& context) {
  std::string key = key_of(context.seed, cache_key(context.page), joined(context.pens, "\n"),
                           to_toml(value_of(context.frame)));
  key = key_of(key, context.zoom, context.designed.box.size().x, context.designed.box.size().y);
  for (const auto& [name, value] : context.params) key = key_of(key, name, value);
  if (scene.image || has_depth(scene)) {
    key = key_of(key, context.palette.paper.rgb);
    for (const Pen& pen : context.palette.pens)
      key = key_of(key, pen.name, pen.color.rgb, pen.width, pen.opacity);
  }
  if (auto& terrain = scene.depth.terrain; terrain && terrain->heights)
    terrain->heights = hash_of(*terrain->heights);
  for (Solid& solid : scene.depth.solids) {
    if (solid.triangles) solid.triangles = hash_of(*solid.triangles);
  }
  if (scene.image) {
    if (const std::optional<Photo> photo = std::exchange(scene.image->pixels, {}))
      key = key_of(key, photo->width, photo->height, hash_of_items(*photo->samples));
    if (const std::optional<Photo> cutout = std::exchange(scene.image->cutout, {}))
      key = key_of(key, cutout->width, hash_of_items(*cutout->samples));
  }
  const std::string text = to_toml(value_of(std::move(scene)));
  const bool has_distances =
      text.find("distance") != std::string::npos;  // as a formula may ask of any shape
  for (const PlacedShape& shape : context.shapes) {
    if (!has_distances && text.find(to_toml({shape.name})) == std::string::npos) continue;
    key = key_of(key, shape.name, shape.is_circle);
    for (const Polyline& ring : shape.area->rings()) key = key_of(key, hash_of_items(ring));
  }
  return key_of(key, text);
}

std::string cache_key(const std::vector<Shape>& shapes) {
  return key_of(to_toml(value_of(shapes)));
}

std::string cache_key(const PathSettings& passes) {
  return key_of(to_toml(value_of(passes)), passes.bridge_coats, passes.keeps_seams);
}

std::string cache_key(const SvgSettings& settings) { return key_of(to_toml(value_of(settings))); }

std::string cache_key(const Page& page) {
  const auto& [box, is_round] = page.canvas;
  return key_of(page.size.x, page.size.y, box.low.x, box.low.y, box.high.x, box.high.y, is_round);
}

bool has_formulas(const Scene& scene) {
  return scene.forces.field ||
         to_toml(value_of(scene.families)).find("{ formula = ") != std::string::npos;
}

}  // namespace inkfield
