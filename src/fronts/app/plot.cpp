#include "app/plot.h"

#include <fmt/format.h>
#include <utility>
#include "app/plot_ink.h"
#include "app/unfinished.h"
#include "core/error.h"
#include "core/files.h"
#include "plotter/estimate.h"
#include "plotter/wakefulness.h"

namespace inkfield {
namespace {

Spans spans_asked_for(const PlotRequest& request, const Drawing& drawing) {
  const auto spans_of_choice = request.goes_pen_by_pen ? spans_of_namesakes : spans_of_pen;
  const Spans pens = request.pen ? spans_of_choice(drawing, *request.pen) : spans_of(drawing);
  const Span stretch{request.from_mm.value_or(0), request.to_mm.value_or(infinity)};
  if (stretch.from < length(pens) || !request.has_stretch()) return stretch_of(pens, stretch);
  throw InputError(fmt::format("the stretch starts past the end: {} has {:.3f} m of line",
                               request.pen ? "that pen" : "the drawing", length(pens) / 1000));
}

/// No journal may stand in the way of a trial, or of a dry run that resumes nothing. The latter's
/// stretch is still shown on the journal's strokes, where it can be.
ChosenInk strokes_to_try(PlotRequest request, const Progress& progress) {
  if (request.has_stretch() && !request.is_trial) {
    try {
      ChosenInk chosen = choose_ink(request, progress);
      chosen.left_earlier.clear();
      return chosen;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): any other fault comes up again
    }
  }
  request.forget_journal = true;
  return choose_ink(request, progress);
}

}  // namespace

PlannedPlot plan_plot(PlotRequest request, const Progress& progress) {
  if (request.to_mm.value_or(infinity) <= request.from_mm.value_or(0))
    throw InputError("a stretch must end further along than it starts");
  auto claim = request.is_dry_run || request.is_trial ? nullptr : claim_journal(request.source);
  const std::optional<SheetStart> begun =
      request.forget_journal ? std::nullopt : sheet_start_of(request.source);
  if (begun && (request.resume || request.has_stretch())) request.source = as_begun(request.source);
  auto [ink, machine, is_in_journal, earlier, warnings, passes, has_old_strokes] =
      request.is_trial || (request.is_dry_run && !request.resume)
          ? strokes_to_try(request, progress)
          : choose_ink(request, progress);
  check_plottable(ink.drawing, machine);
  std::ranges::move(machine_warnings(ink.drawing, machine), std::back_inserter(warnings));

  Spans now = spans_asked_for(request, ink.drawing);
  const double undrawn_mm = length(overlap(earlier, now));
  if (request.resume) {
    now = overlap(earlier, now);
  } else if (undrawn_mm > 0 && !request.has_stretch() && !without(now, earlier).empty()) {
    throw InputError(
        fmt::format("an earlier plot stopped with {:.2f} m left", length(earlier) / 1000),
        Remedy::resume_or_restart);
  }

  Plot plot{std::move(ink),
            machine,
            {},
            {},
            request.time_limit_seconds,
            now,
            request.is_trial ? "" : journal_path_of(request.source),
            is_in_journal,
            begun.has_value(),
            {begun && begun->is_homed, studio_config_of(request.source)}};
  if (begun && begun->config != plot.start.config) plot.is_in_journal = false;
  if (request.goes_pen_by_pen && !begun && !request.is_trial) earlier = spans_of(plot.ink.drawing);
  for (const Span span : without(earlier, now)) plot.left.push_back(span);
  plot.runs = pen_runs(plot.ink.drawing, now);
  plot.run_seconds =
      plot_seconds(drawing_of(plot.runs, plot.ink.drawing.page), machine, progress.stage("timing"));
  return {std::move(plot),  std::move(warnings),
          std::move(claim), passes,
          has_old_strokes,  request.has_stretch() && !request.resume ? undrawn_mm : 0};
}

PlotEnd carry_out(const Plot& plot, Connection connection, const PlotCallbacks& callbacks) {
  if (!plot.journal_path.empty()) check_writable(plot.journal_path);
  connection.is_in_mid_sheet = plot.is_resumed;
  connection.may_home = !plot.is_resumed || plot.start.is_homed;
  connection.reach = reach_of(plot.ink.drawing, plot.machine.bed);
  auto plotter = connect(connection, plot.machine);
  const Wakefulness wakefulness;
  if (!wakefulness.is_granted())
    callbacks.warn({"this computer cannot be kept awake, so turn its sleep off for a long plot"});
  return draw_plot(plot, std::move(plotter), callbacks);
}

std::string homing_request(const Plot& plot, const Plotter& plotter) {
  return fmt::format(
      "The carriage will find its switches, and stop at the {} corner. {}",
      home_corner(plot.machine.bed),
      plotter.has_raised_pen() ? "Clear its way" : "The pen may be on the paper, so take it out");
}

Report measure(const Plot& plot, const PlotRequest& request) {
  const PlotInk& ink = plot.ink;
  const bool is_part = request.pen || request.has_stretch() || request.resume;
  return measure(
      {{is_part ? drawing_of(plot.runs, ink.drawing.page) : ink.drawing, ink.fingerprint},
       ink.savings,
       plot.machine},
      ink.seed);
}

}  // namespace inkfield
