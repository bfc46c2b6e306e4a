#include "paths/passes.h"

#include <fmt/format.h>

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
                               Caption caption, const Progress& progress) {
  constexpr double passes = 6;
  int done = 0;
  const auto run = [&](bool wanted, auto pass, auto... arguments) {
    progress("optimising", done++ / passes);
    if (wanted) drawing = pass(std::move(drawing), arguments...);
  };
  const auto ink_taken_by = [&](bool wanted, auto... pass) {
    const double before = wanted ? ink_length(drawing) : 0;
    run(wanted, pass...);
    return wanted ? before - ink_length(drawing) : 0;
  };
  run(settings.join > 0, join_strokes, settings.join, settings.reverse);
  run(settings.simplify > 0, simplify_strokes, settings.simplify);
  Savings savings;
  savings.skip_inked = ink_taken_by(settings.skip_inked, skip_inked, lift_cost_mm);
  savings.max_coats = ink_taken_by(settings.max_coats > 0, limit_coats, settings.max_coats);
  run(settings.min_length > 0, drop_short_strokes, settings.min_length);
  const bool has_art = has_ink(drawing);
  for (Polyline& stroke : caption.strokes)
    drawing.layers[caption.layer].strokes.push_back(std::move(stroke));
  run(settings.order != Order::none, order_strokes, settings.order, settings.reverse);
  return {std::move(drawing), savings, has_art};
}

}  // namespace inkfield
