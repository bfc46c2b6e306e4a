#include "plotter/estimate.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "machine/bed.h"
#include "plotter/ebb/lift.h"
#include "plotter/ebb/planner.h"
#include "plotter/grbl/timer.h"

namespace inkfield {
namespace {

double axidraw_seconds(const Layer& layer, const Page& page, const PlotterSettings& settings,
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

double grbl_seconds(const Layer& layer, const Page& page, const PlotterSettings& settings,
                    const Progress& progress) {
  const GcodeMachine machine = gcode_machine(settings, layer.pen);
  GrblTimer timer(machine, home);
  timer.dwell(layer.pen.codes.delay / 1000.0);
  std::size_t done = 0;
  for (const Polyline& stroke : layer.strokes) {
    progress.report(done++, layer.strokes.size());
    const Polyline path = on_bed(stroke, layer.pen.offset, page, settings);
    timer.move_to(path.front(), machine.travel_feed);
    for (const GcodeLine& line : machine.pen_down) timer.run(line);
    each_piece(path, longest_piece_mm(stock_planner_blocks), [&](Point end) {
      timer.move_to(end, machine.feed);
      return true;
    });
    for (const GcodeLine& line : machine.pen_up) timer.run(line);
  }
  timer.move_to(home, machine.travel_feed);
  return timer.seconds();
}

MotionLimits drawing_limits_of_model(const PlotterSettings& settings) {
  MotionLimits limits = drawing_limits(settings);
  if (!speaks_grbl(settings.model)) return limits;
  const GcodeMachine machine = gcode_machine(settings);
  limits.speed = std::min(machine.feed, machine.top_feed) / 60;
  limits.acceleration = machine.acceleration;
  return limits;
}

double grbl_lift_seconds(const GcodeMachine& machine) {
  GrblTimer timer(machine, home);
  for (const GcodeLine& line : machine.pen_down) timer.run(line);
  for (const GcodeLine& line : machine.pen_up) timer.run(line);
  return timer.seconds();
}

}  // namespace

double lift_seconds(const PlotterSettings& settings) {
  if (speaks_grbl(settings.model)) return grbl_lift_seconds(gcode_machine(settings));
  const Lift lift = lift_of(settings);
  return (lift.lower_ms + lift.raise_ms) / 1000.0;
}

std::vector<double> plot_seconds(const Drawing& drawing, const PlotterSettings& settings,
                                 const Progress& progress) {
  const std::vector<Progress> shares = layer_shares(drawing, progress);
  const bool is_grbl = speaks_grbl(settings.model);
  const auto layer_seconds = is_grbl ? grbl_seconds : axidraw_seconds;
  double start_seconds = is_grbl ? 0 : first_raises * lift_of(settings).raise_ms / 1000.0;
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

PenTiming timing_of(const Pen& pen, const PlotterSettings& settings) {
  if (speaks_grbl(settings.model)) {
    const GcodeMachine machine = gcode_machine(settings, pen);
    const auto speed = [&](double feed) { return std::min(feed, machine.top_feed) / 60; };
    // Each axis has the top speed and the acceleration, so a diagonal travel has more.
    return {speed(machine.feed),
            machine.acceleration,
            machine.junction_deviation,
            std::numbers::sqrt2 * speed(machine.travel_feed.value_or(infinity)),
            std::numbers::sqrt2 * machine.acceleration,
            grbl_lift_seconds(machine)};
  }
  const PlotterSettings own = with_pen(settings, pen);
  const MotionLimits drawing = drawing_limits(own);
  const MotionLimits travel = travel_limits(own);
  return {drawing.speed, drawing.acceleration, drawing.cornering,
          travel.speed,  travel.acceleration,  lift_seconds(own)};
}

double lift_cost_mm(const PlotterSettings& settings) {
  constexpr double hop_seconds = 0.05;
  const MotionLimits limits = drawing_limits_of_model(settings);
  return std::round(limits.speed *
                    (lift_seconds(settings) + limits.speed / limits.acceleration + hop_seconds));
}

}  // namespace inkfield
