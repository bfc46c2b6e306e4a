#include "app/quicker_plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/units.h"
#include "plotter/estimate.h"

namespace inkfield {
namespace {

constexpr double least_told_share = 0.1;
/// A key that saves less is not worth its change to the strokes.
constexpr double least_share_for_a_key = 0.01;

double sum_of(const std::vector<double>& seconds) {
  return std::accumulate(seconds.begin(), seconds.end(), 0.0);
}

}  // namespace

std::optional<QuickerPlot> quicker_plot(const PlannedPlot& planned, const Progress& progress) {
  if (!planned.passes) return std::nullopt;
  const Plot& plot = planned.plot;
  Drawing drawing = plot.ink.drawing;
  const auto seconds_for = [&](const Drawing& own) {
    return sum_of(plot_seconds(own, plot.machine, progress.stage("timing")));
  };
  QuickerPlot quicker{{}, seconds_for(drawing)};
  quicker.seconds = quicker.seconds_now;
  for (const auto& [key, pass] :
       {std::pair{"skip_inked", &PathSettings::skip_inked}, {"bridge", &PathSettings::bridge}}) {
    if ((*planned.passes).*pass) continue;
    PathSettings paths = no_passes;
    paths.order = planned.passes->order;
    paths.reverse = planned.passes->reverse;
    paths.bridge_coats = planned.passes->coats_for_bridges();
    paths.*pass = true;
    Drawing tried =
        prepare(drawing, paths, pass_timing(drawing, plot.machine), {}, progress).drawing;
    const double seconds = seconds_for(tried);
    if (quicker.seconds - seconds < least_share_for_a_key * quicker.seconds_now) continue;
    quicker.keys.emplace_back(key);
    quicker.seconds = seconds;
    drawing = std::move(tried);
  }
  quicker.has_translucent_pen = std::ranges::any_of(drawing.layers, [](const Layer& layer) {
    return layer.pen.opacity < 1 && !layer.strokes.empty();
  });
  if (quicker.seconds >= (1 - least_told_share) * quicker.seconds_now) return std::nullopt;
  return quicker;
}

std::string describe_saving(const QuickerPlot& quicker, const std::string& how) {
  const double saved = quicker.seconds_now - quicker.seconds;
  return fmt::format(
      "{} would save about {} of this drawing's {} ({:.0f}%){}", how, duration_text(saved),
      duration_text(quicker.seconds_now), 100 * saved / quicker.seconds_now,
      quicker.has_translucent_pen ? ", but translucent ink would build up differently" : "");
}

}  // namespace inkfield
