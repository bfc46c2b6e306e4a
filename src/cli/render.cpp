#include "cli/console.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/source.h"
#include "recipe/writer.h"

namespace inkfield {

void run_render(const Options& options) {
  expect_config(options);
  std::vector<std::filesystem::path> inputs;
  const Recipe recipe = load_source(options, inputs);
  const auto paths = output_paths(options, recipe, ".svg");
  check_outputs(options, paths, lay_out(recipe.page), inputs);
  const Rendering rendering = with_progress(options.quiet, [&](const Progress& progress) {
    Rendering drawn = render(recipe, progress);
    write_outputs(
        paths, drawn.drawing,
        {recipe.title, drawn.fingerprint, to_toml(recipe, Comments::none), options.dpi, progress});
    return drawn;
  });
  print_rendering(options, paths, recipe.seed, rendering);
}

}  // namespace inkfield
