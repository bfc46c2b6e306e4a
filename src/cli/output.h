#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/options.h"
#include "formats/format.h"
#include "render/render.h"

namespace inkfield {

/// The files of `-o`, or else output/ followed by `stem` and `ending`.
[[nodiscard]] std::vector<std::string> output_paths(const Options& options, std::string_view stem,
                                                    std::string_view ending);

/// Throws unless each file can be written, can hold the page, and is none of `inputs`.
void check_outputs(const Options& options, const std::vector<std::string>& paths, const Page& page,
                   const std::vector<std::filesystem::path>& inputs);

void write_outputs(const std::vector<std::string>& paths, const Drawing& drawing,
                   const FileOptions& file);

/// NAME-1-navy.svg and so on, for each of `paths`.
[[nodiscard]] std::vector<std::string> pen_paths(std::vector<std::string> paths,
                                                 const Drawing& drawing, std::size_t layer);

/// Writes each pen that has ink to its `pen_paths`, and returns those.
[[nodiscard]] std::vector<std::string> write_each_pen(
    const Options& options, const std::vector<std::string>& paths, const Drawing& drawing,
    const FileOptions& file, const std::vector<std::filesystem::path>& inputs);

/// The report under `--json`; otherwise the files' names, unless `--quiet`.
void print_outcome(const Options& options, const std::vector<std::string>& paths,
                   const std::function<std::string()>& json);

/// The warnings, then the outcome with the drawing's report.
void print_rendering(const Options& options, const std::vector<std::string>& paths,
                     std::optional<std::int64_t> seed, const Rendering& rendering);

}  // namespace inkfield
