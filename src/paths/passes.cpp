#include "paths/passes.h"

#include <fmt/core.h>

#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "geometry/shapes.h"

namespace inkfield {

Drawing drop_short_strokes(Drawing drawing, double min_length) {
  for (Layer& layer : drawing.layers) {
    std::erase_if(layer.strokes,
                  [&](const Polyline& s) { return length(s) < min_length && !is_dot(s); });
  }
  return drawing;
}

void check_ink_length(const Drawing& drawing) {
  const double mm = ink_length(drawing);
  if (mm <= limits::ink_mm) return;
  throw InputError(
      fmt::format("the drawing has {:.0f} km of ink, and the limit is {:g} km; draw less", mm / 1e6,
                  limits::ink_mm / 1e6));
}

Plottable prepare_for_plotting(Drawing drawing, const PathSettings& settings, double lift_cost_mm,
                               const Progress& progress) {
  constexpr double passes = 6;
  int done = 0;
  // Runs a pass if it is wanted, and returns the ink that it took.
  const auto run = [&](bool wanted, auto pass, auto... arguments) {
    progress("optimising", done++ / passes);
    if (!wanted) return 0.0;
    const double before = ink_length(drawing);
    drawing = pass(std::move(drawing), arguments...);
    return before - ink_length(drawing);
  };
  Savings savings;
  run(settings.join > 0, join_strokes, settings.join, settings.reverse);
  run(settings.simplify > 0, simplify_strokes, settings.simplify);
  savings.skip_inked = run(settings.skip_inked, skip_inked, lift_cost_mm);
  savings.max_coats = run(settings.max_coats > 0, limit_coats, settings.max_coats);
  run(settings.min_length > 0, drop_short_strokes, settings.min_length);
  run(settings.order != Order::none, order_strokes, settings.order, settings.reverse);
  return {std::move(drawing), savings};
}

}  // namespace inkfield
