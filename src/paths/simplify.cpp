#include <algorithm>

#include "core/parallel.h"
#include "geometry/thinner.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

Polyline simplified(const Polyline& stroke, double tolerance, const Drawing& drawing) {
  Polyline kept{stroke.front()};
  std::size_t anchor = 0;
  const auto keep_up_to = [&](std::size_t end) {
    const bool is_clear = !enters_hole({stroke[anchor], stroke[end]}, drawing);
    for (std::size_t i = is_clear ? end : anchor + 1; i <= end; ++i) kept.push_back(stroke[i]);
    anchor = end;
  };
  Thinner thinner(stroke.front());
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    if (thinner.add(stroke[i], tolerance)) keep_up_to(i - 1);
  }
  keep_up_to(stroke.size() - 1);
  // A loop smaller than the tolerance would shrink to a point, which no plotter draws.
  return length(kept) < std::min(length(stroke), 0.01) ? stroke : kept;
}

}  // namespace

Drawing simplify_strokes(Drawing drawing, double tolerance) {
  constexpr double file_rounding_mm = 0.001;
  const double within = std::max(tolerance - file_rounding_mm, tolerance / 2);
  for (Layer& layer : drawing.layers) {
    each_in_parallel(layer.strokes.size(), 4096, [&](std::size_t i) {
      layer.strokes[i] = simplified(layer.strokes[i], within, drawing);
    });
  }
  return drawing;
}

}  // namespace inkfield
