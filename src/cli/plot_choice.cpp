#include "cli/plot_choice.h"

#include <fmt/format.h>

#include "cli/console.h"
#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"
#include "core/units.h"
#include "plotter/estimate.h"

namespace inkfield {
namespace {

std::string journal_path_of(const Options& options) { return options.source + ".journal"; }

double time_limit_of(const Options& options) {
  if (!options.time_limit) return infinity;
  const double seconds = parse_duration(*options.time_limit).value_or(0);
  if (seconds > 0) return seconds;
  throw InputError(
      fmt::format("--for must be a time in s, min or h, such as 90min or 1.5h, not \"{}\"",
                  *options.time_limit));
}

double place_in(std::string_view flag, const std::string& text) {
  const double mm = parse_length(text).value_or(-1);
  if (mm >= 0) return mm;
  throw InputError(
      fmt::format("{} must be a length of line with its unit, such as 31m (metres, as the progress "
                  "bar shows them), not \"{}\"",
                  flag, text));
}

Span stretch_asked_for(const Options& options) {
  const Span stretch{options.from ? place_in("--from", *options.from) : 0,
                     options.to ? place_in("--to", *options.to) : infinity};
  if (stretch.to <= stretch.from) throw InputError("--to must be further along than --from");
  return stretch;
}

Spans spans_asked_for(const Options& options, const Drawing& drawing) {
  const Spans pens = options.pen ? spans_of_pen(drawing, *options.pen) : spans_of(drawing);
  const Span stretch = stretch_asked_for(options);
  if (stretch.from < length(pens) || (!options.from && !options.to))
    return stretch_of(pens, stretch);
  throw InputError(fmt::format("--from is past the end: {} has {:.3f} m of line",
                               options.pen ? "that pen" : "the drawing", length(pens) / 1000));
}

/// What earlier runs left of this drawing.
Spans left_in_journal(const Options& options, const Plot& plot) {
  const std::string name = plot.journal_path.string();
  const bool is_only_a_look = options.dry_run && !options.resume;
  if (options.force || is_only_a_look || !std::filesystem::exists(name)) return {};
  const Unfinished earlier = parse_journal(read_file(name, limits::journal_bytes), name);
  if (earlier.drawing == plot.unfinished.drawing) return earlier.left;
  throw InputError(fmt::format(
      "{} is the journal of another drawing. To finish that, give the file, --seed and --set as "
      "they were, with --resume; to forget it and start this one, use --force",
      name));
}

}  // namespace

void check_plot_options(const Options& options, const Drawing& blank) {
  (void)time_limit_of(options);
  (void)stretch_asked_for(options);
  if (options.pen) (void)spans_of_pen(blank, *options.pen);
  const std::string journal = journal_path_of(options);
  if (options.resume && !std::filesystem::exists(journal))
    throw InputError(
        fmt::format("there is no {}, so no plot of this drawing is unfinished", journal));
}

Plot choose_plot(const Options& options, const Rendering& rendering) {
  const Drawing& drawing = rendering.drawing;
  Plot plot{drawing.page,
            rendering.plotter,
            {},
            {},
            time_limit_of(options),
            journal_path_of(options),
            {journal_key(drawing, rendering.plotter), {}}};
  Spans now = spans_asked_for(options, drawing);
  const Spans left = left_in_journal(options, plot);
  if (options.resume) {
    now = overlap(left, now);
  } else if (options.from || options.to) {
    if (const double mm = length(overlap(left, now)); mm > 0) {
      print_warnings(std::array{fmt::format(
          "{:.2f} m of this stretch is not drawn yet, and --resume will skip it after this run",
          mm / 1000)});
    }
  } else if (!overlap(left, now).empty() && !without(now, left).empty()) {
    throw InputError(fmt::format(
        "an earlier plot stopped with {:.2f} m left; carry on with --resume, or start again with "
        "--force",
        length(left) / 1000));
  }
  plot.unfinished.left = now;
  for (const Span span : without(left, now)) plot.unfinished.left.push_back(span);
  plot.runs = pen_runs(drawing, now);
  plot.run_seconds = plot_seconds(drawing_of(plot.runs, plot.page), plot.settings);
  return plot;
}

std::string resume_command(const Options& options) {
  std::string command = "inkfield plot " + shell_word(options.source);
  if (options.seed) command += " --seed " + shell_word(*options.seed);
  for (const std::string& assignment : options.assignments)
    command += " --set " + shell_word(assignment);
  if (options.pen) command += " --pen " + shell_word(*options.pen);
  if (!options.port.empty()) command += " --port " + shell_word(options.port);
  return command + " --resume";
}

}  // namespace inkfield
