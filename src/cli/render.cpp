#include <fmt/format.h>

#include "cli/console.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/source.h"
#include "core/error.h"
#include "core/files.h"

namespace inkfield {
namespace {

void draw_and_write(const Options& options, const PathSettings& svg_passes,
                    std::string_view default_ending) {
  std::vector<std::filesystem::path> inputs;
  Source subject(options, svg_passes, inputs);
  if (options.force) inputs.clear();
  auto paths = output_paths(options, subject.stem, default_ending);
  if (options.split_pens) {
    // Only a pen with ink is written, so which files would replace an input shows only later.
    for (const std::string& path : paths) (void)format_of(path);
    for (std::size_t i = 0; i < subject.blank.layers.size(); ++i)
      check_outputs(options, pen_paths(paths, subject.blank, i), subject.blank.page, {});
  } else {
    check_outputs(options, paths, subject.blank.page, inputs);
  }
  const Rendering rendering = with_progress(options.quiet, [&](const Progress& progress) {
    Rendering drawn = subject.draw(progress);
    if (options.split_pens) {
      paths = write_each_pen(options, paths, drawn.drawing, subject.file, inputs);
    } else {
      write_outputs(paths, drawn.drawing, subject.file);
    }
    return drawn;
  });
  print_rendering(options, paths, subject.seed, rendering);
}

}  // namespace

void run_render(const Options& options) { draw_and_write(options, no_passes, ".svg"); }

void run_optimize(const Options& options) {
  if (extension_of(options.source) != ".svg") {
    throw InputError(fmt::format(
        "optimize takes an SVG, not {}; render runs the same passes on a config", options.source));
  }
  PathSettings keeping_all_ink;
  keeping_all_ink.max_coats = 0;
  draw_and_write(options, keeping_all_ink, "-optimized.svg");
}

}  // namespace inkfield
