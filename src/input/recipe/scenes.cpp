#include "recipe/scenes.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/text.h"
#include "random/stream.h"
#include "recipe/photo_pens.h"

namespace inkfield {
namespace {

Canvas shrunk(const Canvas& canvas, double zoom) {
  return {{canvas.box.low / zoom, canvas.box.high / zoom}, canvas.round};
}

}  // namespace

std::string prefix_at(std::size_t index) {
  return index == 0 ? "" : fmt::format("scene[{}].", index - 1);
}

Stream stream_of(const Recipe& recipe, std::int64_t seed) {
  return Stream(
      seed, std::make_shared<FormulaScope>(formula_scope(draw_params(recipe.params, seed), seed)));
}

PlacedShapes shapes_of(const Recipe& recipe, const Progress& progress) {
  return place_shapes(pinned(recipe.shapes, stream_of(recipe, recipe.seed)), recipe.page, progress);
}

SceneContext context_of(const Recipe& recipe, std::size_t index, const PlacedShapes& shapes) {
  const Scene& scene = recipe.scenes[index];
  SceneContext context{recipe.seed, lay_out(recipe.page), names_in(recipe.pens),
                       {},          recipe.frame,         shapes};
  if (scene.image && !recipe.pens.empty()) context.palette = palette_of(recipe, scene);
  if (has_depth(scene)) context.palette = {recipe.page.color, recipe.pens};
  context.params = draw_params(recipe.params, recipe.seed);
  context.zoom = zoom_of(recipe.page);
  context.designed =
      scene.image ? shrunk(context.page.canvas, context.zoom) : designed_canvas(recipe.page);
  if (index == 0) return context;
  context.seed = scene.seed.value_or(
      static_cast<std::int64_t>((Stream(recipe.seed) / "scene" / scene.name).uniform(0) * 0x1p53));
  if (!scene.inside) return context;

  const Page& page = context.page;
  const PlacedShape& shape = shape_named(*scene.inside, shapes);
  const Box& whole = shape.area->box();
  const Box box{page.canvas.box.nearest(whole.low), page.canvas.box.nearest(whole.high)};
  if (box.size().x < 1 || box.size().y < 1) {
    throw KeyError(prefix_at(index) + "inside",
                   "names a shape with less than 1 mm on the canvas; enlarge it, or move its "
                   "center, which counts from the canvas's");
  }
  PageSettings own = recipe.page;
  own.margin = Margins{box.low.y, page.size.x - box.high.x, page.size.y - box.high.y, box.low.x};
  own.shape =
      shape.is_circle && box.size() == whole.size() ? CanvasShape::circle : CanvasShape::rect;
  context.page = lay_out(own);
  context.designed = shrunk(context.page.canvas, context.zoom);
  context.window = shape.area;
  return context;
}

}  // namespace inkfield
