#include "cli/output.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

#include "views/json.h"
#include "views/report.h"

namespace inkfield {

namespace fs = std::filesystem;

std::vector<std::string> output_paths(const Options& options, const Recipe& recipe,
                                      std::string_view ending) {
  if (!options.outputs.empty()) return options.outputs;
  std::error_code error;
  fs::create_directory("output", error);
  if (error)
    throw RunError(
        fmt::format("cannot create the folder output: {}; name a file with -o", error.message()));
  return {
      fmt::format("output/{}-{}{}", fs::path(options.source).stem().string(), recipe.seed, ending)};
}

void check_outputs(const Options& options, const std::vector<std::string>& paths, const Page& page,
                   const std::vector<fs::path>& inputs) {
  for (const std::string& path : paths) {
    check_writable(path);
    if (const auto check_page = format_of(path).check) check_page(page, {{}, {}, {}, options.dpi});
    for (const fs::path& input : inputs) {
      std::error_code ignored;
      if (fs::equivalent(path, input, ignored)) {
        throw InputError(fmt::format("{} is an input of this run; write to another name", path));
      }
    }
  }
}

void write_outputs(const std::vector<std::string>& paths, const Drawing& drawing,
                   const FileOptions& file) {
  for (const std::string& path : paths) write_file(path, format_of(path).encode(drawing, file));
}

void print_outcome(const Options& options, const std::vector<std::string>& paths,
                   const std::function<std::string()>& json) {
  if (options.json) {
    print_result(json());
  } else if (!options.quiet) {
    print_result(joined(paths, "\n") + "\n");
  }
}

void print_rendering(const Options& options, const std::vector<std::string>& paths,
                     std::int64_t seed, const Rendering& rendering) {
  print_warnings(rendering.warnings);
  print_outcome(options, paths, [&] {
    return to_json(measure(rendering.drawing, seed, rendering.fingerprint), paths);
  });
}

}  // namespace inkfield
