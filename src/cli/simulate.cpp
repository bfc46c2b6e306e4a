#include "cli/console.h"
#include "cli/options.h"
#include "cli/source.h"
#include "recipe/render.h"
#include "views/json.h"

namespace inkfield {

void run_simulate(const Options& options) {
  const FinalState state = simulate(load_source(options), ProgressBar(options.quiet).listener());
  print_warnings(state.warnings);
  print_result(to_json(state));
}

}  // namespace inkfield
