#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/options.h"
#include "formats/format.h"
#include "recipe/render.h"

namespace inkfield {

/// The files of `-o`, or else output/NAME-SEED followed by `ending`.
[[nodiscard]] std::vector<std::string> output_paths(const Options& options, const Recipe& recipe,
                                                    std::string_view ending);

/// Throws unless each file can be written, can hold the page, and is none of `inputs`.
void check_outputs(const Options& options, const std::vector<std::string>& paths, const Page& page,
                   const std::vector<std::filesystem::path>& inputs);

void write_outputs(const std::vector<std::string>& paths, const Drawing& drawing,
                   const FileOptions& file);

/// The report under `--json`; otherwise the files' names, unless `--quiet`.
void print_outcome(const Options& options, const std::vector<std::string>& paths,
                   const std::function<std::string()>& json);

/// The warnings, then the outcome with the drawing's report.
void print_rendering(const Options& options, const std::vector<std::string>& paths,
                     std::int64_t seed, const Rendering& rendering);

}  // namespace inkfield
