#include "cli/options.h"
#include "cli/output.h"
#include "cli/source.h"

namespace inkfield {

void run_render(const Options& options) {
  expect_config(options);
  std::vector<std::filesystem::path> inputs;
  const Recipe recipe = load_source(options, inputs);
  draw_to_files(options, recipe, output_paths(options, recipe, ".svg"), inputs, render);
}

}  // namespace inkfield
