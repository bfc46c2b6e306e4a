#include "app/configs.h"

#include <fmt/format.h>
#include "core/error.h"
#include "core/files.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "document/rewrite.h"
#include "recipe/gravity_request.h"
#include "recipe/named_file.h"
#include "recipe/stored.h"
#include "render/world.h"

namespace inkfield {

const BuiltInConfig& built_in_config(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const BuiltInConfig& config : built_in_configs()) {
    if (wanted == config.name || wanted == std::string(config.name) + ".toml") return config;
  }
  throw InputError(fmt::format("there is no built-in config \"{}\"; {}", name,
                               suggestion(name, names_in(built_in_configs()))));
}

std::string edited_config(const BuiltInConfig& config, const Edits& edits,
                          const std::filesystem::path& path, std::vector<std::string>& warnings) {
  if (edits.empty()) return std::string(config.text);
  LoadedRecipe loaded = parse_recipe(config.text, std::string(config.name), edits);
  warnings = loaded.warnings;
  name_files_from(path.parent_path(), loaded.document);
  return rewritten(config.text, loaded.document);
}

void write_new_config(std::string_view text, const std::filesystem::path& path) {
  check_writable(path);
  if (exists(path))
    throw InputError(fmt::format("{} is there already", path.string()), Remedy::other_file);
  write_file(path, text);
}

std::string recipe_text(const Recipe& recipe, bool pin, std::vector<std::string>& warnings) {
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i) {
    const std::optional<ImageSettings>& image = recipe.scenes[i].image;
    if (image && image->pixels && !image->embed && hides_part_of_photo(recipe, i))
      warnings.emplace_back("this config itself holds the whole photo, so keep it to yourself");
  }
  return config_text(pin ? pinned(recipe) : recipe);
}

LoadedRecipe load_for_simulating(const SourceRequest& request, std::istream& input) {
  Paths files;
  const Edits edits = config_edits(request, files);
  if (request.path == "-")
    return {parse_request(read_all(input, "stdin", limits::config_bytes), "stdin", edits), {}};
  if (extension_of(request.path) == ".json")
    return {parse_request(read_text(request.path, limits::config_bytes), request.path, edits), {}};
  return load_recipe({.path = request.path, .edits = edits}, files);
}

}  // namespace inkfield
