// The requests about a config itself.

#pragma once

#include <filesystem>
#include <istream>
#include <string>
#include <string_view>
#include "app/source.h"
#include "recipe/built_in.h"

namespace inkfield {

/// Finds a config by its name, in any case, and with or without ".toml".
[[nodiscard]] const BuiltInConfig& built_in_config(std::string_view name);

/// A built-in config with some keys changed, as it should stand in the file at `path`. Its comments
/// stay.
[[nodiscard]] std::string edited_config(const BuiltInConfig& config, const Edits& edits,
                                        const std::filesystem::path& path,
                                        std::vector<std::string>& warnings);

/// Never replaces a file.
void write_new_config(std::string_view text, const std::filesystem::path& path);

/// The whole recipe as TOML, with help beside each key. `pin` spells out what the seed chose.
[[nodiscard]] std::string recipe_text(const Recipe& recipe, bool pin,
                                      std::vector<std::string>& warnings);

/// A config, a gravity request in a .json file, or for the path "-" a request on `input`.
[[nodiscard]] LoadedRecipe load_for_simulating(const SourceRequest& request, std::istream& input);

}  // namespace inkfield
