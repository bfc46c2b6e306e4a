#include "compose/shape_ink.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/error.h"
#include "core/text.h"
#include "geometry/hatch.h"

namespace inkfield {

void draw_shape(const Shape& shape, const PlacedShape& placed, Drawing& drawing,
                const Progress& progress) {
  const Polygon& area = *placed.area;
  const auto add = [&](const std::string& pen, std::vector<Polyline> strokes) {
    std::ranges::move(
        strokes,
        std::back_inserter(drawing.layers[index_of(pen, pen_names(drawing.layers))].strokes));
  };
  if (shape.outline) add(*shape.outline, shape.route ? placed.track : closed(area.rings()));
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

}  // namespace inkfield
