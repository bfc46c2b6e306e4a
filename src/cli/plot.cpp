#include "plotter/plot.h"

#include <fmt/format.h>

#include "cli/connection.h"
#include "cli/console.h"
#include "cli/keyboard.h"
#include "cli/options.h"
#include "cli/plot_choice.h"
#include "cli/source.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "core/units.h"

#include "report/json.h"
#include "report/plot_table.h"

namespace inkfield {
namespace {

std::string about_the_carriage(const Carriage& carriage) {
  if (!carriage.knows_place())
    return "The motors are off: slide the carriage to its home corner.\n";
  if (carriage.place() == home) return "";
  return fmt::format(
      "The board has the carriage at {:.0f}, {:.0f} mm. If it has been moved by hand, stop, run "
      "\"inkfield machine off\" and slide it home.\n",
      carriage.place().x, carriage.place().y);
}

bool ask_for_pen(const Options& options, const PenRun& run, const Carriage& carriage) {
  if (options.yes) {
    note_assumed_home(options, carriage);
    return true;
  }
  print_note(fmt::format("{}Fit the pen \"{}\" and press Enter, or Ctrl-C to stop.",
                         about_the_carriage(carriage), one_line(run.ink.pen.name)));
  const Answer answer = await_enter();
  if (answer == Answer::no_keyboard) print_note("there is no keyboard; --yes skips this question");
  return answer == Answer::enter;
}

void show_progress(ProgressBar& bar, const PlotProgress& now) {
  const double whole = now.seconds_done + now.seconds_left;
  bar.show(one_line(now.run->ink.pen.name), whole > 0 ? now.seconds_done / whole : 0, [&] {
    const double own_mm = now.place_mm - now.run->pen_start_mm;
    return fmt::format("{:.2f} m{}, {} left", now.place_mm / 1000,
                       now.run->pen_start_mm > 0 ? fmt::format(" (pen {:.2f})", own_mm / 1000) : "",
                       duration_text(now.seconds_left));
  });
}

PlotEnd drive(const Options& options, const Plot& plot) {
  check_writable(plot.journal_path);
  Board board = connect(options);
  ProgressBar bar(options.quiet);
  return draw_plot(plot, board,
                   {[&](const PenRun& run, const Carriage& carriage) {
                      bar.wipe();
                      return ask_for_pen(options, run, carriage);
                    },
                    is_stop_asked, [&](const PlotProgress& now) { show_progress(bar, now); }});
}

[[noreturn]] void explain_stop(const Options& options, const PlotEnd& end) {
  if (!end.has_begun) throw PlotStopped("stopped before anything was drawn");
  throw PlotStopped(fmt::format(
      "stopped at {:.3f} m: {}\n{}To carry on: {}", end.place_mm / 1000, end.why_stopped,
      end.is_journal_current ? ""
                             : "The journal could not be written and is behind, so prefer --from "
                               "that place to --resume.\n",
      resume_command(options)));
}

/// Of the ink that this run is to draw.
std::string report_of(const Options& options, const Plot& plot, Rendering rendering,
                      std::optional<std::int64_t> seed) {
  if (options.pen || options.from || options.to || options.resume)
    rendering.drawing = drawing_of(plot.runs, plot.page);
  return to_json(measure(rendering, seed), {});
}

}  // namespace

void run_plot(const Options& options) {
  std::vector<std::filesystem::path> inputs;
  Source subject(options, no_passes, inputs);
  check_plot_options(options, subject.blank);
  Rendering rendering = with_progress(
      options.quiet, [&](const Progress& progress) { return subject.draw(progress); });
  print_warnings(rendering.warnings);
  check_plottable(rendering.drawing, rendering.plotter);
  const Plot plot = choose_plot(options, rendering);
  if (!options.json && (!options.quiet || options.dry_run)) print_result(to_table(plot));

  const bool has_work = !options.dry_run && (!plot.runs.empty() || options.resume);
  const PlotEnd end = has_work ? drive(options, plot) : PlotEnd{};
  if (options.json) print_result(report_of(options, plot, std::move(rendering), subject.seed));
  if (!end.why_stopped.empty()) explain_stop(options, end);
  if (end.left_mm > 0 && !options.quiet)
    print_note(
        fmt::format("an earlier plot still has {:.2f} m left for --resume", end.left_mm / 1000));
}

}  // namespace inkfield
