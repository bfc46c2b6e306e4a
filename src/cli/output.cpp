#include "cli/output.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "formats/format.h"
#include "recipe/writer.h"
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

void draw_to_files(const Options& options, const Recipe& recipe,
                   const std::vector<std::string>& paths, const std::vector<fs::path>& inputs,
                   const std::function<Rendering(const Recipe&, const Progress&)>& draw) {
  FileOptions file{recipe.title, {}, to_toml(recipe, Comments::none), options.dpi};
  for (const std::string& path : paths) {
    check_writable(path);
    if (const auto check_page = format_of(path).check) check_page(lay_out(recipe.page), file);
    for (const fs::path& input : inputs) {
      std::error_code ignored;
      if (fs::equivalent(path, input, ignored)) {
        throw InputError(fmt::format("{} is an input of this run; write to another name", path));
      }
    }
  }

  Rendering rendering;
  {
    ProgressBar bar(options.quiet);
    file.progress = bar.listener();
    rendering = draw(recipe, file.progress);
    file.fingerprint = rendering.fingerprint;
    for (const std::string& path : paths)
      write_file(path, format_of(path).encode(rendering.drawing, file));
  }
  print_warnings(rendering.warnings);
  if (options.json) {
    print_result(to_json(measure(rendering.drawing, recipe.seed, rendering.fingerprint), paths));
  } else if (!options.quiet) {
    print_result(joined(paths, "\n") + "\n");
  }
}

}  // namespace inkfield
