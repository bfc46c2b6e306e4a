// The commands that tell about a config: new, config, inspect and simulate.

#include "app/configs.h"
#include <fmt/format.h>
#include <iostream>
#include "cli/commands.h"
#include "cli/console.h"
#include "core/error.h"
#include "core/text.h"
#include "recipe/reference.h"
#include "report/json.h"

namespace inkfield {
namespace {

std::string list_of_configs() {
  std::string list;
  for (const auto& [name, text] : built_in_configs()) {
    list += fmt::format("{:<18}{}\n", name, trimmed(text.substr(1, text.find('\n'))));
  }
  return list;
}

}  // namespace

void run(const NewCommand& command) {
  if (command.name.empty() && command.output.empty()) {
    print_result(list_of_configs());
    return;
  }
  if (command.name.empty()) throw InputError("name the config to write; inkfield new lists them");
  const BuiltInConfig& config = built_in_config(command.name);
  const std::string path =
      command.output.empty() ? fmt::format("{}.toml", config.name) : command.output.front();
  std::vector<std::string> warnings;
  const std::string text =
      edited_config(config, parse_edits(command.sets, "--set"), path, warnings);
  print_warnings(warnings);
  if (path == "-") {
    print_result(text);
    return;
  }
  write_new_config(text, path);
  if (!command.printing.quiet) print_result(path + "\n");
}

void run(const ConfigCommand& command) {
  if (command.keys) {
    print_result(reference_page());
    return;
  }
  if (command.source.path.empty()) throw InputError("SOURCE is required; see --help");
  LoadedRecipe config = load_for_printing(request_of(command.source));
  const std::string text = recipe_text(config.recipe, command.pin, config.warnings);
  print_warnings(config.warnings);
  print_result(text);
}

void run(const InspectCommand& command) {
  const Source config = load_config(request_of(command.source));
  print_warnings(config.warnings);
  const WrittenInspection written = chart_config(config, command.output);
  print_warnings(written.inspection.warnings);
  print_notes(written.notes);
  print_outcome(command.printing, written.files,
                [&] { return to_json(written.inspection, written.files); });
}

void run(const SimulateCommand& command) {
  const LoadedRecipe loaded = load_for_simulating(request_of(command.source), std::cin);
  print_warnings(loaded.warnings);
  const FinalState state = with_progress(command.printing.quiet, [&](const Progress& progress) {
    return simulate(loaded.recipe, progress);
  });
  print_warnings(state.warnings);
  print_result(to_json(state));
}

}  // namespace inkfield
