#include <fmt/format.h>

#include "cli/console.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/source.h"
#include "render/views/inspection.h"
#include "report/json.h"

namespace inkfield {

void run_inspect(const Options& options) {
  std::vector<std::filesystem::path> inputs;
  const Recipe recipe = load_source(options, inputs);
  const Inspection inspection = inspect(recipe);
  const Drawing sheet = chart(inspection);
  const auto paths = output_paths(options, std::filesystem::path(options.source).stem().string(),
                                  fmt::format("-{}-inspect.png", recipe.seed));
  check_outputs(options, paths, sheet.page, inputs);
  write_outputs(paths, sheet, {recipe.title, {}, {}, options.dpi});
  print_warnings(inspection.warnings);
  print_outcome(options, paths, [&] { return to_json(inspection, paths); });
}

}  // namespace inkfield
