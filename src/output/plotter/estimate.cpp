#include "plotter/estimate.h"

#include <cmath>
#include <utility>

#include "machine/refills.h"
#include "plotter/driver.h"

namespace inkfield {

std::vector<double> plot_seconds(const Drawing& drawing, const MachineProfile& machine,
                                 const Progress& progress) {
  const std::vector<Progress> shares = layer_shares(drawing, progress);
  const Driver& driver = driver_of(machine);
  double start_seconds = driver.start_seconds(machine);
  std::vector<double> each(shares.size());
  for (std::size_t i = 0; i < each.size(); ++i) {
    const Layer& layer = drawing.layers[i];
    if (layer.strokes.empty()) continue;
    const MachineProfile own = with_pen(machine, layer.pen);
    each[i] = std::exchange(start_seconds, 0);
    if (!layer.pen.refill) {
      each[i] += driver.layer_seconds(layer, drawing.page, own, shares[i]);
      continue;
    }
    double used_mm = 0;
    Layer part{layer.pen, {}};
    for (std::vector<Polyline>& strokes : split_at_refills(layer, drawing.page, used_mm)) {
      part.strokes = std::move(strokes);
      each[i] += driver.layer_seconds(part, drawing.page, own, shares[i].silent());
      part.pen.codes.delay = 0;
    }
  }
  return each;
}

PenTiming timing_of(const Pen& pen, const MachineProfile& machine) {
  return driver_of(machine).timing(with_pen(machine, pen));
}

double lift_cost_mm(const MachineProfile& machine) {
  constexpr double hop_seconds = 0.05;
  const PenTiming timing = timing_of({}, machine);
  return std::round(timing.speed *
                    (timing.lift_seconds + timing.speed / timing.acceleration + hop_seconds));
}

PassTiming pass_timing(const Drawing& drawing, const MachineProfile& machine) {
  PassTiming timing{lift_cost_mm(machine)};
  for (const Layer& layer : drawing.layers) timing.pens.push_back(timing_of(layer.pen, machine));
  return timing;
}

}  // namespace inkfield
