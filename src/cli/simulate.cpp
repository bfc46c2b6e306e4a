#include <iostream>

#include "cli/console.h"
#include "cli/options.h"
#include "cli/source.h"
#include "core/files.h"
#include "recipe/gravity_request.h"
#include "render/render.h"
#include "report/json.h"

namespace inkfield {
namespace {

Recipe config_or_request(const Options& options) {
  const std::string& source = options.source;
  if (source == "-") {
    return parse_request(read_all(std::cin, "stdin", limits::config_bytes), "stdin",
                         assignments_of(options));
  }
  if (extension_of(source) == ".json") {
    return parse_request(read_text(source, limits::config_bytes), source, assignments_of(options));
  }
  return load_source(options);
}

}  // namespace

void run_simulate(const Options& options) {
  const Recipe recipe = config_or_request(options);
  const FinalState state = with_progress(
      options.quiet, [&](const Progress& progress) { return simulate(recipe, progress); });
  print_warnings(state.warnings);
  print_result(to_json(state));
}

}  // namespace inkfield
