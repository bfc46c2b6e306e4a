#include "app/plot.h"
#include <fmt/format.h>
#include "app/machine.h"
#include "app/quicker_plot.h"
#include "app/unfinished.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/keyboard.h"
#include "cli/remedies.h"
#include "core/error.h"
#include "core/text.h"
#include "core/units.h"
#include "report/json.h"
#include "report/plot_table.h"

namespace inkfield {
namespace {

double place_in(std::string_view flag, const std::string& text) {
  const double mm = parse_length(text).value_or(-1);
  if (mm >= 0) return mm;
  throw InputError(
      fmt::format("{} must be a length of line with its unit, such as 31m (metres, as the progress "
                  "bar shows them), not \"{}\"",
                  flag, text));
}

PlotRequest plot_request_of(const PlotCommand& command) {
  PlotRequest request{.source = with_its_svg(request_of(command.source)),
                      .pen = command.pen,
                      .resume = command.resume,
                      .forget_journal = command.force,
                      .is_dry_run = command.dry_run,
                      .is_trial = command.trial.has_value()};
  if (command.from) request.from_mm = place_in("--from", *command.from);
  if (command.to) request.to_mm = place_in("--to", *command.to);
  if (command.trial)
    request.to_mm = request.from_mm.value_or(0) + place_in("--trial", *command.trial);
  if (command.time_limit) request.time_limit_seconds = seconds_in("--for", *command.time_limit);
  return request;
}

std::string about_the_carriage(const Plotter& plotter) {
  if (!plotter.knows_place())
    return with_remedy(plotter.homing_advice(), terminal_words(plotter.homing_remedy())) + "\n";
  if (plotter.place() == home) return "";
  return fmt::format(
      "The board has the carriage at {:.0f}, {:.0f} mm. If it has been moved by hand, stop, run "
      "\"inkfield machine off\" and slide it home.\n",
      plotter.place().x, plotter.place().y);
}

bool is_confirmed(const std::string& request) {
  print_note(request + " and press Enter, or Ctrl-C to stop.");
  std::string line;
  const Answer answer = await_enter(line);
  if (answer == Answer::no_keyboard) print_note("there is no keyboard; --yes skips this question");
  return answer == Answer::enter;
}

bool ask_for_pen(const PlotCommand& command, const PenRun& run, const Plotter& plotter) {
  if (command.yes) {
    const std::string note = plotter.knows_place() ? "" : assume_home(plotter);
    if (!note.empty() && !command.printing.quiet) print_note(note);
    return true;
  }
  const std::string pen = one_line(run.ink.pen.name);
  if (run.stop == PenStop::refill) return is_confirmed(fmt::format("Refill the pen \"{}\"", pen));
  return is_confirmed(fmt::format("{}{}Fit the pen \"{}\"", about_the_carriage(plotter),
                                  plotter.fitting_advice(), pen));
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

PlotEnd drive(const PlotCommand& command, const Plot& plot) {
  catch_stop_signals();
  ProgressBar bar(command.printing.quiet);
  const auto is_ready = [&](const PenRun& run, const Plotter& plotter) {
    bar.wipe();
    return ask_for_pen(command, run, plotter);
  };
  const auto may_home = [&](const Plotter& plotter) {
    if (command.yes && !plotter.has_raised_pen() && plot.is_resumed)
      throw RunError(
          "the pen may be on the sheet, and homing would drag it; take it out, and resume without "
          "--yes");
    return command.yes || is_confirmed(homing_request(plot, plotter));
  };
  return carry_out(plot, connection_of(command.machine),
                   {is_ready, may_home, [&](const PlotProgress& now) { show_progress(bar, now); },
                    print_warnings});
}

/// The command that began this plot, with `ending` in place of the flags that chose its ink.
std::string command_again(const PlotCommand& command, const std::optional<std::string>& pen,
                          const std::string& ending) {
  const SourceArguments& source = command.source;
  std::string line = "inkfield plot " + shell_word(source.path);
  if (source.seed) line += " --seed " + shell_word(*source.seed);
  if (!source.config.empty()) line += " --config " + shell_word(source.config);
  for (const std::string& set : source.sets) line += " --set " + shell_word(set);
  if (pen) line += " --pen " + shell_word(*pen);
  if (!command.machine.port.empty()) line += " --port " + shell_word(command.machine.port);
  return line + " " + ending;
}

/// For a journal that is behind, where resuming would draw again what it has missed.
std::string way_on_without_notes(const PlotCommand& command, const Plot& plot, Spans left) {
  // A run of one stretch may be carrying on after such a journal, so it speaks only of its own ink.
  if (command.from || command.to) {
    Spans own;
    for (const PenRun& run : plot.runs) own.push_back(run.span);
    left = overlap(left, own);
  }
  std::vector<std::string> commands;
  for (const Span span : merged(left)) {
    commands.push_back(command_again(
        command, {}, fmt::format("--from {:.6f}m --to {:.6f}m", span.from / 1000, span.to / 1000)));
  }
  const std::string news =
      fmt::format("{} could not be written, and is behind. Delete it once the sheet is finished.",
                  plot.journal_path.string());
  return commands.empty() ? news : news + "\nTo carry on: " + joined(commands, " && ");
}

std::string way_on_after_a_restart(const std::optional<MachinePosition>& position) {
  if (!position) return "";
  return fmt::format(
      "\nIf the board has lost its place by then, and nothing has moved the carriage or the pen, "
      "add --at={:.3f},{:.3f},{:.3f}",
      position->place.x, position->place.y, position->z);
}

std::string why_stopped(const PlotEnd& end) {
  if (end.failure) return terminal_words(*end.failure);
  return end.reason == StopReason::time_up ? "the time is up" : "paused";
}

void warn_about(const PlannedPlot& planned, const PlotRequest& request) {
  print_warnings(planned.warnings);
  if (planned.has_old_strokes) {
    print_warning(fmt::format(
        "{} was edited after this plot began{}, and its old strokes are drawn, with the new "
        "settings of pens and machine; to draw the new ones, start afresh with --force",
        request.source.path.string(),
        names_an_svg(request.source) ? ", or has another --config" : ""));
  }
  if (planned.skipped_mm > 0) {
    print_warning(fmt::format(
        "{:.2f} m of this stretch is not drawn yet, and --resume will skip it after this run",
        planned.skipped_mm / 1000));
  }
}

[[noreturn]] void explain_stop(const PlotCommand& command, const Plot& plot, const PlotEnd& end) {
  if (!end.has_begun) throw PlotStopped("stopped before anything was drawn");
  if (command.trial)
    throw PlotStopped(
        fmt::format("the trial stopped at {:.3f} m: {}", end.place_mm / 1000, why_stopped(end)));
  throw PlotStopped(fmt::format(
      "stopped at {:.3f} m: {}\n{}{}", end.place_mm / 1000, why_stopped(end),
      end.is_journal_current ? "To carry on: " + command_again(command, command.pen, "--resume")
                             : way_on_without_notes(command, plot, end.left),
      way_on_after_a_restart(end.fragile_position)));
}

void tell_of_a_quicker_plot(const PlannedPlot& planned, bool is_of_an_svg) {
  const auto quicker = with_progress(
      false, [&](const Progress& progress) { return quicker_plot(planned, progress); });
  if (!quicker) return;
  std::vector<std::string> flags;
  for (const std::string& key : quicker->keys)
    flags.push_back(fmt::format("--set paths.{}=true", key));
  print_note(describe_saving(*quicker, joined(flags, " ")) +
             (is_of_an_svg ? "; inkfield optimize with the same also orders the strokes" : ""));
}

}  // namespace

void run(const PlotCommand& command) {
  const Printing& printing = command.printing;
  const PlotRequest request = plot_request_of(command);
  const PlannedPlot planned = with_progress(
      printing.quiet, [&](const Progress& progress) { return plan_plot(request, progress); });
  const Plot& plot = planned.plot;
  warn_about(planned, request);
  if (!printing.json && (!printing.quiet || command.dry_run)) print_result(to_table(plot));
  if (command.dry_run && !printing.quiet)
    tell_of_a_quicker_plot(planned, names_an_svg(request.source));

  const bool has_work = !command.dry_run && (!plot.runs.empty() || command.resume);
  const PlotEnd end = has_work ? drive(command, plot) : PlotEnd{};
  if (printing.json) print_result(to_json(measure(plot, request), {}));
  if (end.reason != StopReason::finished) explain_stop(command, plot, end);
  if (end.left.empty() || command.trial) return;
  if (!end.is_journal_current) {
    print_note(way_on_without_notes(command, plot, end.left));
  } else if (!printing.quiet) {
    print_note(fmt::format("an earlier plot still has {:.2f} m left for --resume",
                           length(end.left) / 1000));
  }
}

}  // namespace inkfield
