#include "cli/console.h"
#include "cli/options.h"
#include "cli/source.h"
#include "report/json.h"

namespace inkfield {

void run_stats(const Options& options) {
  std::vector<std::filesystem::path> inputs;
  Source subject(options, no_passes, inputs);
  const Rendering rendering = with_progress(
      options.quiet, [&](const Progress& progress) { return subject.draw(progress); });
  print_warnings(rendering.warnings);
  const Report report = measure(rendering, subject.seed);
  print_result(options.json ? to_json(report, {}) : to_table(report));
}

}  // namespace inkfield
