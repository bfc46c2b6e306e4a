#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cli/options.h"
#include "recipe/render.h"

namespace inkfield {

/// The files of `-o`, or else output/NAME-SEED followed by `ending`.
[[nodiscard]] std::vector<std::string> output_paths(const Options& options, const Recipe& recipe,
                                                    std::string_view ending);

/// Checks that each of `paths` can be written, calls `draw`, writes them, and prints the result.
/// `inputs` are files that must not be replaced.
void draw_to_files(const Options& options, const Recipe& recipe,
                   const std::vector<std::string>& paths,
                   const std::vector<std::filesystem::path>& inputs,
                   const std::function<Rendering(const Recipe&, const Progress&)>& draw);

}  // namespace inkfield
