#include "drawing/lettering_finder.h"
#include "geometry/shapes.h"
#include "paths/passes.h"

namespace inkfield {

Drawing drop_short_strokes(Drawing drawing, double min_length, bool keep_dots,
                           double tolerance_mm) {
  for (Layer& layer : drawing.layers) {
    const LetteringFinder lettering(layer.lettering, tolerance_mm);
    std::erase_if(layer.strokes, [&](const Polyline& s) {
      return length(s) < min_length && !(keep_dots && is_dot(s)) && !lettering.holds(s);
    });
  }
  return drawing;
}

}  // namespace inkfield
