#include "plotter/estimate.h"

#include <cmath>
#include <utility>

#include "plotter/bed.h"
#include "plotter/ebb/lift.h"
#include "plotter/ebb/planner.h"

namespace inkfield {
namespace {

double layer_seconds(const Layer& layer, const Page& page, const PlotterSettings& settings,
                     const Progress& progress) {
  const PlotterSettings own = with_pen(settings, layer.pen);
  double seconds = layer.pen.codes.delay / 1000.0 +
                   lift_seconds(own) * static_cast<double>(layer.strokes.size());
  Point pen = home;
  std::size_t done = 0;
  for (const Polyline& stroke : layer.strokes) {
    progress.report(done++, layer.strokes.size());
    Polyline path = on_bed(stroke, layer.pen.offset, page, own);
    seconds += Planner({pen, path.front()}, travel_limits(own)).seconds();
    pen = path.back();
    seconds += Planner(std::move(path), drawing_limits(own)).seconds();
  }
  return seconds + Planner({pen, home}, travel_limits(own)).seconds();
}

}  // namespace

double lift_seconds(const PlotterSettings& settings) {
  const Lift lift = lift_of(settings);
  return (lift.lower_ms + lift.raise_ms) / 1000.0;
}

std::vector<double> plot_seconds(const Drawing& drawing, const PlotterSettings& settings,
                                 const Progress& progress) {
  const std::vector<Progress> shares = layer_shares(drawing, progress);
  double start_seconds = first_raises * lift_of(settings).raise_ms / 1000.0;
  std::vector<double> each;
  each.reserve(drawing.layers.size());
  for (const Layer& layer : drawing.layers) {
    each.push_back(layer.strokes.empty()
                       ? 0
                       : std::exchange(start_seconds, 0) +
                             layer_seconds(layer, drawing.page, settings, shares[each.size()]));
  }
  return each;
}

double lift_cost_mm(const PlotterSettings& settings) {
  constexpr double hop_seconds = 0.05;
  const MotionLimits limits = drawing_limits(settings);
  return std::round(limits.speed *
                    (lift_seconds(settings) + limits.speed / limits.acceleration + hop_seconds));
}

}  // namespace inkfield
