#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/options.h"
#include "recipe/recipe.h"

namespace inkfield {

/// `--set` and `--seed`, as assignments.
[[nodiscard]] std::vector<std::string> assignments_of(const Options& options);

/// The recipe that the command line asks for, with its warnings printed.
/// Every file asked for is added to `files`, even if this then fails.
[[nodiscard]] Recipe load_source(const Options& options, std::vector<std::filesystem::path>& files);
[[nodiscard]] Recipe load_source(const Options& options);

/// Throws if the source is an SVG, for commands that need a config.
void expect_config(const Options& options);

}  // namespace inkfield
