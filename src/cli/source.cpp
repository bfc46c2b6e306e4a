#include "cli/source.h"

#include <fmt/core.h>

#include <charconv>
#include <cstdint>

#include "cli/console.h"
#include "core/error.h"
#include "core/files.h"
#include "recipe/load.h"

namespace inkfield {

std::vector<std::string> assignments_of(const Options& options) {
  std::vector<std::string> all = options.assignments;
  if (!options.seed) return all;
  // Not left to CLI11, which would read 010 as eight.
  const std::string& text = *options.seed;
  std::int64_t seed = -1;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, seed).ptr != end || seed < 0) {
    throw InputError(
        fmt::format("--seed must be a whole number from 0 to 2^63 - 1, not \"{}\"", text));
  }
  all.push_back(fmt::format("seed={}", seed));
  return all;
}

Recipe load_source(const Options& options, std::vector<std::filesystem::path>& files) {
  LoadedRecipe loaded = load_recipe(options.source, assignments_of(options), files);
  print_warnings(loaded.warnings);
  return std::move(loaded.recipe);
}

Recipe load_source(const Options& options) {
  std::vector<std::filesystem::path> files;
  return load_source(options, files);
}

void expect_config(const Options& options) {
  if (extension_of(options.source) != ".svg") return;
  throw InputError(
      fmt::format("this needs a config, not an SVG; get one with: inkfield config {} > recipe.toml",
                  options.source));
}

}  // namespace inkfield
