#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "cli/console.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/source.h"
#include "core/error.h"
#include "core/files.h"
#include "render/views/views.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

/// When each file was last saved; the earliest time there is for one that is missing.
std::vector<fs::file_time_type> times_of(const std::vector<fs::path>& files) {
  std::vector<fs::file_time_type> times;
  times.reserve(files.size());
  std::error_code ignored;
  for (const fs::path& file : files) times.push_back(fs::last_write_time(file, ignored));
  return times;
}

void draw_preview(const Options& options, Source& subject, const std::vector<fs::path>& inputs) {
  const View& view = view_named(options.view);
  if (view.needs_recipe && !subject.recipe)
    throw InputError(fmt::format("the {} view needs a config, not an SVG", view.name));
  const auto paths = output_paths(options, subject.stem,
                                  view.name == "ink" ? ".png" : fmt::format("-{}.png", view.name));
  check_outputs(options, paths, subject.blank.page, inputs);
  const Rendering rendering = with_progress(options.quiet, [&](const Progress& progress) {
    Rendering drawn = subject.draw(progress);
    write_outputs(paths, view.draw(subject.recipe ? &*subject.recipe : nullptr, drawn, progress),
                  subject.file);
    return drawn;
  });
  print_rendering(options, paths, subject.seed, rendering);
}

/// Asking the files is simpler than being told, and survives editors that save by renaming.
[[noreturn]] void watch(const Options& options) {
  constexpr auto interval = std::chrono::milliseconds(100);
  if (!options.quiet) print_note(fmt::format("watching {}; Ctrl-C stops", options.source));
  std::vector<fs::path> inputs{options.source};
  for (;;) {
    // Times are taken before the files are read, so that no save is missed.
    const std::vector<fs::path> known = std::exchange(inputs, {});
    auto seen = times_of(known);
    try {
      Source subject(options, no_passes, inputs);
      if (inputs != known) seen = times_of(inputs);
      draw_preview(options, subject, inputs);
    } catch (const InputError& error) {
      if (inputs.empty()) throw;  // the arguments are at fault, and no save can mend them
      if (seen.size() != inputs.size()) seen = times_of(inputs);
      print_error(error.what());
    }
    while (times_of(inputs) == seen) std::this_thread::sleep_for(interval);
    std::this_thread::sleep_for(interval);  // for the editor to finish
  }
}

}  // namespace

void run_preview(const Options& options) {
  (void)view_named(options.view);  // a wrong name must not wait for a save
  for (const std::string& path : options.outputs) {
    if (extension_of(path) != ".png") {
      throw InputError(
          fmt::format("preview writes a .png, not {}; use render for other formats", path));
    }
    check_writable(path);
  }
  std::error_code ignored;
  if (options.watch && fs::is_regular_file(options.source, ignored)) watch(options);
  std::vector<fs::path> inputs;
  Source subject(options, no_passes, inputs);
  draw_preview(options, subject, inputs);
}

}  // namespace inkfield
