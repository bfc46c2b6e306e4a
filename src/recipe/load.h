#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "recipe/edit.h"
#include "recipe/recipe.h"

namespace inkfield {

struct LoadedRecipe {
  Recipe recipe;
  std::vector<std::string> warnings;
  /// What was read, with the edits made. Where an edit reached into default families or pens, those
  /// are spelled out.
  Value document{};
};

/// Reads a config, or the recipe in an SVG, and applies `edits` in order.
/// Every file asked for is added to `files`, even if this then fails.
[[nodiscard]] LoadedRecipe load_recipe(const std::filesystem::path& path, const Edits& edits,
                                       std::vector<std::filesystem::path>& files,
                                       const Progress& progress = no_progress);

/// Like `load_recipe`, for a config in memory, which can name no file. `name` is used in
/// messages.
[[nodiscard]] LoadedRecipe parse_recipe(std::string_view text, const std::string& name,
                                        const Edits& edits = {});

/// The recipe that an SVG holds. A test sheet's has a page, pens and a machine, and no picture.
[[nodiscard]] LoadedRecipe parse_stored_recipe(std::string_view text, const std::string& name);

/// Like `load_recipe`, for an SVG whose recipe need not have a picture.
[[nodiscard]] LoadedRecipe load_stored_recipe(const std::filesystem::path& path, const Edits& edits,
                                              std::vector<std::filesystem::path>& files);

/// Like `load_recipe`, with `text` in place of what the file at `path` holds, if there is one.
[[nodiscard]] LoadedRecipe load_text(std::string_view text, const std::filesystem::path& path,
                                     const Edits& edits, std::vector<std::filesystem::path>& files,
                                     const Progress& progress = no_progress);

/// Loads a config without adding default families or pens, so it needs no force: a page and a
/// machine will do. An empty `path` gives the defaults.
[[nodiscard]] LoadedRecipe load_as_given(const std::filesystem::path& path, const Edits& edits);

}  // namespace inkfield
