#include "recipe/scenes.h"

#include <fmt/format.h>

#include "core/error.h"
#include "random/stream.h"

namespace inkfield {

PlacedShapes shapes_of(const Recipe& sheet, const Progress& progress) {
  return place_shapes(pinned(sheet.shapes, sheet.seed), lay_out(sheet.page).canvas, progress);
}

Recipe scene_alone(const Recipe& sheet, std::size_t index, const PlacedShapes& shapes) {
  Recipe alone = sheet;
  alone.scenes.clear();
  if (index == 0) return alone;
  const NamedScene& scene = sheet.scenes[index - 1];
  scene_at(alone, 0) = scene_at(sheet, index);
  alone.seed = scene.seed.value_or(
      static_cast<std::int64_t>((Stream(sheet.seed) / "scene" / scene.name).uniform(0) * 0x1p53));
  if (!scene.inside) return alone;

  const Page page = lay_out(sheet.page);
  const PlacedShape& shape = shape_named(*scene.inside, shapes);
  const Box& whole = shape.area->box();
  const Box box{page.canvas.box.nearest(whole.low), page.canvas.box.nearest(whole.high)};
  if (box.size().x < 1 || box.size().y < 1) {
    throw KeyError(fmt::format("scene[{}].inside", index - 1),
                   "names a shape with less than 1 mm on the canvas; enlarge it, or move its "
                   "center, which counts from the canvas's");
  }
  alone.page.margin =
      Margins{box.low.y, page.size.x - box.high.x, page.size.y - box.high.y, box.low.x};
  const bool is_round = shape.is_circle && box.size() == whole.size();
  alone.page.shape = is_round ? CanvasShape::circle : CanvasShape::rect;
  return alone;
}

}  // namespace inkfield
