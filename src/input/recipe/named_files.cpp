// The loader's step that opens the files which a config names.

#include <algorithm>

#include "depth/model.h"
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
  for (std::size_t i = 0; i < recipe.shapes.size(); ++i)
    recipe.shapes[i] =
        traced(std::move(recipe.shapes[i]), shapes.element(i), *loading.files, *loading.progress);
  if (std::ranges::any_of(recipe.scenes, [](const Scene& s) { return s.inside.has_value(); }))
    loading.typical_shapes =
        place_shapes(typical(recipe.shapes, stream_of(recipe, 0)), recipe.page, *loading.progress);
  for (std::size_t i = 1; i < recipe.scenes.size(); ++i) open_photo(loading, i);
}

}  // namespace inkfield
