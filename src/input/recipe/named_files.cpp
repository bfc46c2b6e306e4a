// The loader's step that opens the files which a config names.

#include <algorithm>

#include "depth/model.h"
#include "document/toml.h"
#include "recipe/loading.h"
#include "recipe/shape_file.h"

namespace inkfield {
namespace {

/// A named size of paper lies as the photo at the back does, unless the config says otherwise.
void turn_page_to(Point photo, PageSettings& page) {
  if (!std::holds_alternative<Paper>(page.size) || page.orientation) return;
  page.orientation = photo.x > photo.y ? Orientation::landscape : Orientation::portrait;
  try {
    check(page);
  } catch (const KeyError& error) {
    throw KeyError("page." + error.key, error.what());
  }
}

/// So it does to a lone model that is to fill it.
void turn_page_to_model(Recipe& recipe) {
  const Depth& depth = recipe.scenes[0].depth;
  if (depth.terrain || depth.solids.size() != 1) return;
  const Solid& solid = depth.solids[0];
  if (!solid.triangles || solid.size) return;
  const Point3 size = bounds_in_space(model_in(*solid.triangles, solid.up).vertices).size();
  turn_page_to({std::max(size.x, size.y), size.z}, recipe.page);
}

/// Parts of one file that are given one place would otherwise lie on top of each other.
void settle_registers(std::vector<Shape>& shapes, const Value& given) {
  const auto is_part = [](const Shape& shape) { return shape.svg && (shape.id || shape.layer); };
  const auto share_a_place = [&](std::size_t a, std::size_t b) {
    return std::ranges::all_of(
        std::array{"svg", "width", "height", "center", "rotate"},
        [&](const char* key) { return to_toml(given[a][key]) == to_toml(given[b][key]); });
  };
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (!is_part(shapes[i]) || shapes[i].in_register) continue;
    shapes[i].in_register = false;
    for (std::size_t other = 0; other < shapes.size(); ++other) {
      if (other != i && share_a_place(i, other)) shapes[i].in_register = true;
    }
  }
}

void open_photo(Loading& loading, std::size_t index) {
  Recipe& recipe = loading.recipe;
  Scene& scene = recipe.scenes[index];
  if (!scene.image) return;
  if (has_depth(scene))
    throw KeyError(prefix_at(index) + "image",
                   "cannot share a scene with a camera, a terrain or solids; give the photo a "
                   "[[scene]] of its own, or name a height map with terrain.file in a config");
  // A spiral is one line only if the photo fills its circle.
  if (scene.image->style == PhotoStyle::squiggle && scene.image->path == SquigglePath::spiral &&
      recipe.page.shape == CanvasShape::circle &&
      !scene_in(loading.document, index)["image"]["fit"].is_set())
    scene.image->fit = ImageFit::cover;
  if (is_toned(scene) && recipe.pens.empty()) recipe.pens = {edited_photo_pen(loading)};
  const PhotoFile& photo =
      loading.photos
          .try_emplace(index, loading.scene_field(index).member("image", anything), *scene.image,
                       recipe, *loading.files, loading.request->cache, *loading.progress)
          .first->second;
  if (const std::optional<Point> shape = photo.shape(); shape && index == 0)
    turn_page_to(*shape, recipe.page);
}

}  // namespace

void read_named_files(Loading& loading) {
  Recipe& recipe = loading.recipe;
  open_photo(loading, 0);  // it may turn the page, and so goes before the shapes
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i) read_depth_files(loading, i);
  turn_page_to_model(recipe);
  const Field shapes = loading.top().member("shape", anything);
  settle_registers(recipe.shapes, *shapes.node);
  for (std::size_t i = 0; i < recipe.shapes.size(); ++i) {
    Shape& shape = recipe.shapes[i];
    shape =
        traced(std::move(shape), shapes.element(i), recipe.page, *loading.files, *loading.progress);
    if (!shape.hides && (shape.draw || has_single_strokes(shape))) shape.hides = 1;
  }
  if (recipe.caption)
    embed_caption_font(*recipe.caption, recipe.title, loading.top().member("caption", anything),
                       *loading.files);
  if (std::ranges::any_of(recipe.scenes, [](const Scene& s) { return s.inside.has_value(); }))
    loading.typical_shapes =
        place_shapes(typical(recipe.shapes, stream_of(recipe, 0)), recipe.page, *loading.progress);
  for (std::size_t i = 1; i < recipe.scenes.size(); ++i) open_photo(loading, i);
}

}  // namespace inkfield
