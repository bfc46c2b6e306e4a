#include "render/shape_ink.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/error.h"
#include "core/text.h"
#include "geometry/hatch.h"
#include "recipe/check.h"
#include "recipe/scenes.h"
#include "render/scene.h"

namespace inkfield {

void draw_shape(const Shape& shape, const Polygon& area, Drawing& drawing,
                const Progress& progress) {
  const auto add = [&](const std::string& pen, std::vector<Polyline> strokes) {
    std::ranges::move(
        strokes,
        std::back_inserter(drawing.layers[index_of(pen, pen_names(drawing.layers))].strokes));
  };
  if (shape.outline) add(*shape.outline, closed(area.rings()));
  if (!shape.hatch) return;
  const Hatch& hatch = *shape.hatch;
  try {
    for (const double angle : hatch.angles())
      add(hatch.pen, hatching(area.rings(), hatch.spacing, angle, hatch.zigzag, progress));
  } catch (const InputError& error) {
    throw InputError({.key = fmt::format("shape.{}.hatch.spacing", shape.name)},
                     fmt::format("shape.{}: {}", shape.name, error.what()));
  }
}

Drawing lettering_of(const Recipe& recipe, const Progress& progress) {
  Drawing ink = blank_drawing(recipe);
  const PlacedShapes placed = shapes_of(recipe, progress);
  for (std::size_t i = 0; i < placed.size(); ++i)
    draw_shape(recipe.shapes[i], *placed[i].area, ink, progress);
  const Caption caption = caption_of(recipe);
  if (!caption.strokes.empty()) append(ink.layers[caption.layer].strokes, caption.strokes);
  return ink;
}

}  // namespace inkfield
