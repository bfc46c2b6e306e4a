#include <algorithm>

#include "core/parallel.h"
#include "geometry/thinner.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

Polyline simplified(const Polyline& stroke, double tolerance, const Barriers& barriers,
                    const Progress& progress) {
  Polyline kept{stroke.front()};
  std::size_t anchor = 0;
  const auto keep_up_to = [&](std::size_t end) {
    const bool is_clear = !barriers.block({stroke[anchor], stroke[end]});
    for (std::size_t i = is_clear ? end : anchor + 1; i <= end; ++i) kept.push_back(stroke[i]);
    anchor = end;
  };
  Thinner thinner(stroke.front());
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    progress.check();
    if (thinner.add(stroke[i], tolerance)) keep_up_to(i - 1);
  }
  keep_up_to(stroke.size() - 1);
  // A loop smaller than the tolerance would shrink to a point, which no plotter draws.
  return length(kept) < std::min(length(stroke), 0.01) ? stroke : kept;
}

}  // namespace

Drawing simplify_strokes(Drawing drawing, double tolerance, const Progress& progress) {
  constexpr double file_rounding_mm = 0.001;
  const double within = std::max(tolerance - file_rounding_mm, tolerance / 2);
  const std::vector<Progress> shares = layer_shares(drawing, progress);
  for (std::size_t layer = 0; layer < shares.size(); ++layer) {
    std::vector<Polyline>& strokes = drawing.layers[layer].strokes;
    each_in_parallel(strokes.size(), 256, shares[layer], [&](std::size_t i) {
      strokes[i] = simplified(strokes[i], within, drawing.layers[layer].barriers, progress);
    });
  }
  return drawing;
}

}  // namespace inkfield
