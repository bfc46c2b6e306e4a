#include "app/plot.h"

#include <fmt/format.h>
#include <utility>
#include "app/plot_ink.h"
#include "core/error.h"
#include "core/files.h"
#include "plotter/estimate.h"

namespace inkfield {
namespace {

Spans spans_asked_for(const PlotRequest& request, const Drawing& drawing) {
  const Spans pens = request.pen ? spans_of_pen(drawing, *request.pen) : spans_of(drawing);
  const Span stretch{request.from_mm.value_or(0), request.to_mm.value_or(infinity)};
  if (stretch.from < length(pens) || !request.has_stretch()) return stretch_of(pens, stretch);
  throw InputError(fmt::format("the stretch starts past the end: {} has {:.3f} m of line",
                               request.pen ? "that pen" : "the drawing", length(pens) / 1000));
}

std::unique_ptr<FolderClaim> claim_journal(const PlotRequest& request) {
  const std::filesystem::path journal = journal_path_of(request);
  auto claim = std::make_unique<FolderClaim>(journal.parent_path(), FolderClaim::Kind::plot,
                                             journal.filename().string());
  if (!claim->is_shared()) return claim;
  throw InputError(
      fmt::format("another inkfield is plotting {}, and the two would share one journal; for a "
                  "second machine, plot a copy of the file",
                  request.source.path.string()));
}

/// A dry run that resumes nothing is only a look, so no journal may stand in its way. A stretch is
/// still shown on the journal's strokes, where it can be.
ChosenInk dry_run_strokes(PlotRequest request, const Progress& progress) {
  if (request.has_stretch()) {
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

PlannedPlot plan_plot(const PlotRequest& request, const Progress& progress) {
  if (request.to_mm.value_or(infinity) <= request.from_mm.value_or(0))
    throw InputError("a stretch must end further along than it starts");
  auto claim = request.is_dry_run ? nullptr : claim_journal(request);
  auto [ink, machine, is_in_journal, earlier, warnings, passes, has_old_strokes] =
      request.is_dry_run && !request.resume ? dry_run_strokes(request, progress)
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
            journal_path_of(request),
            is_in_journal,
            !earlier.empty()};
  for (const Span span : without(earlier, now)) plot.left.push_back(span);
  plot.runs = pen_runs(plot.ink.drawing, now);
  plot.run_seconds =
      plot_seconds(drawing_of(plot.runs, plot.ink.drawing.page), machine, progress.stage("timing"));
  return {std::move(plot),  std::move(warnings),
          std::move(claim), passes,
          has_old_strokes,  request.has_stretch() && !request.resume ? undrawn_mm : 0};
}

PlotEnd carry_out(const Plot& plot, Connection connection, const PlotCallbacks& callbacks) {
  check_writable(plot.journal_path);
  connection.is_in_mid_sheet = plot.is_resumed;
  return draw_plot(plot, connect(connection, plot.machine), callbacks);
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
