// The commands that draw one picture: render, optimize, preview and stats.

#include <fmt/format.h>
#include <algorithm>
#include <utility>
#include "app/save_watcher.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/remedies.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/film_writer.h"
#include "report/json.h"

namespace inkfield {
namespace {

/// Loads under a progress bar, and prints the warnings before the long work begins.
Source load_and_warn(const Printing& printing, const std::function<Source(const Progress&)>& load) {
  Source source = with_progress(printing.quiet, load);
  print_warnings(source.warnings);
  return source;
}

Source load_and_warn(const Printing& printing, const SourceRequest& request) {
  return load_and_warn(printing,
                       [&](const Progress& progress) { return load_source(request, progress); });
}

/// An SVG is shown, measured and converted as it is.
SourceRequest without_passes(const SourceArguments& arguments) {
  SourceRequest request = request_of(arguments);
  request.svg_passes = no_passes;
  return request;
}

OutputRequest output_of(const RenderCommand& command) {
  OutputRequest output = command.output;
  if (!command.duration) return output;
  if (std::ranges::none_of(output.paths, names_a_film))
    throw InputError("--duration is the length of a film; add -o film.mp4 or -o film.gif");
  output.film_seconds = film_seconds_in(*command.duration);
  return output;
}

Report report_of(const Printing& printing, const Rendering& rendering,
                 std::optional<std::int64_t> seed) {
  return with_progress(
      printing.quiet, [&](const Progress& progress) { return measure(rendering, seed, progress); });
}

void print_picture(const Printing& printing, const WrittenPicture& picture) {
  const Rendering& rendering = picture.rendering;
  print_warnings(rendering.warnings);
  print_notes(picture.notes);
  const std::string savings = describe_savings(rendering.savings, ink_length(rendering.drawing));
  if (!printing.quiet && !savings.empty()) print_note(trimmed(savings));
  print_outcome(printing, picture.files, [&] {
    return to_json(report_of(printing, rendering, picture.seed), picture.files);
  });
}

/// Draws the source, unless it is saved again first, and returns once it has been. `files` are
/// those that the last draw read, and become those that this one read.
void preview_until_saved(const PreviewCommand& command, const SourceRequest& request,
                         Paths& files) {
  ProgressBar bar(command.printing.quiet);
  const Progress progress = bar.progress();
  SaveWatcher watcher(std::exchange(files, {}), progress);
  try {
    Source source = load_source(request, progress, files);
    watcher.watch(files);
    bar.wipe();
    print_warnings(source.warnings);
    const WrittenPicture picture = preview(std::move(source), command.preview, progress);
    bar.wipe();
    print_picture(command.printing, picture);
  } catch (const Cancelled&) {
    bar.wipe();
  } catch (const InputError& error) {
    if (files.empty()) throw;  // the arguments are at fault, and no save can fix them
    watcher.watch(files);
    bar.wipe();
    print_error(terminal_words(error));
  }
  watcher.await_save();
}

[[noreturn]] void watch(const PreviewCommand& command) {
  SourceRequest request = without_passes(command.source);
  request.cache = Cache(usual_cache_bytes);
  if (!command.printing.quiet)
    print_note(fmt::format("watching {}; Ctrl-C stops", command.source.path));
  for (Paths files{request.path};;) preview_until_saved(command, request, files);
}

}  // namespace

void run(const RenderCommand& command) {
  const Printing& printing = command.printing;
  const bool is_for_a_machine =
      std::ranges::any_of(command.output.paths, [](const std::string& path) {
        return !names_a_film(path) && format_of(path).drives_a_machine;
      });
  Source source = load_and_warn(
      printing, is_for_a_machine ? request_of(command.source) : without_passes(command.source));
  print_picture(printing, with_progress(printing.quiet, [&](const Progress& progress) {
                  return render_files(std::move(source), output_of(command), progress);
                }));
}

void run(const OptimizeCommand& command) {
  const Printing& printing = command.printing;
  Source source = load_and_warn(printing, [&](const Progress& progress) {
    return load_for_optimizing(request_of(command.source), progress);
  });
  print_picture(printing, with_progress(printing.quiet, [&](const Progress& progress) {
                  return optimize_files(std::move(source), output_of(command), progress);
                }));
}

void run(PreviewCommand command) {
  command.preview.is_measured = command.printing.json;
  check(command.preview);
  std::error_code ignored;
  if (command.watch && std::filesystem::is_regular_file(command.source.path, ignored))
    watch(command);
  const Printing& printing = command.printing;
  Source source = load_and_warn(printing, without_passes(command.source));
  print_picture(printing, with_progress(printing.quiet, [&](const Progress& progress) {
                  return preview(std::move(source), command.preview, progress);
                }));
}

void run(const StatsCommand& command) {
  const Printing& printing = command.printing;
  Source source = load_and_warn(printing, without_passes(command.source));
  const Rendering rendering = with_progress(
      printing.quiet, [&](const Progress& progress) { return draw(source, progress); });
  print_warnings(rendering.warnings);
  const Report report = report_of(printing, rendering, source.seed);
  print_result(printing.json ? to_json(report, {}) : to_table(report));
}

}  // namespace inkfield
