// Stippling programs write each dot as a small circle, which would take a pen many times as long.

#include <algorithm>

#include "compose/ink.h"
#include "geometry/shapes.h"

namespace inkfield {

void make_dots(Inking& inking) {
  const auto is_small = [&](const Polyline& line) {
    const Point size = bounds(line).size();
    return std::max(size.x, size.y) <= inking.settings->dots * (1 + 1e-6);
  };
  for (SvgShape& shape : inking.picture.shapes) {
    inking.progress->check();
    if (shape.is_text || inking.is_blank(shape) || shape.fills_page) continue;
    // A small ring among large ones may be a hole.
    if (shape.is_fill() && !std::ranges::all_of(shape.lines, is_small)) continue;
    if (shape.kind == SvgShape::Kind::stroked_fill) shape.lines.clear();  // its stroke is the dot
    for (Polyline& line : shape.lines) {
      if (is_small(line) && (shape.is_fill() || distance(line.front(), line.back()) < 0.01))
        line = dot_at(bounds(line).center());
    }
    shape.kind = SvgShape::Kind::stroke;
    shape.stepped = nullptr;
  }
}

}  // namespace inkfield
