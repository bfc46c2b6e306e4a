#include <fmt/format.h>

#include <filesystem>

#include "cli/console.h"
#include "cli/options.h"
#include "core/error.h"
#include "core/files.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "recipe/built_in.h"

namespace inkfield {
namespace {

std::string list_of_configs() {
  std::string list;
  for (const auto& [name, text] : built_in_configs()) {
    list += fmt::format("{:<18}{}\n", name, trimmed(text.substr(1, text.find('\n'))));
  }
  return list;
}

const BuiltInConfig& config_named(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const BuiltInConfig& config : built_in_configs()) {
    if (wanted == config.name || wanted == std::string(config.name) + ".toml") return config;
  }
  throw InputError(fmt::format("there is no built-in config \"{}\"; {}", name,
                               suggestion(name, names_in(built_in_configs()))));
}

}  // namespace

void run_new(const Options& options) {
  if (options.source.empty() && options.outputs.empty()) {
    print_result(list_of_configs());
    return;
  }
  if (options.source.empty()) throw InputError("name the config to write; inkfield new lists them");
  const BuiltInConfig& config = config_named(options.source);
  const std::string path =
      options.outputs.empty() ? fmt::format("{}.toml", config.name) : options.outputs.front();
  if (path == "-") {
    print_result(config.text);
    return;
  }
  check_writable(path);
  if (std::filesystem::exists(path)) {
    throw InputError(fmt::format("{} is there already; choose another name with -o", path));
  }
  write_file(path, config.text);
  if (!options.quiet) print_result(path + "\n");
}

}  // namespace inkfield
