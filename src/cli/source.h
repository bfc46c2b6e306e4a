#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/options.h"
#include "formats/format.h"
#include "render/svg_source.h"

namespace inkfield {

/// `--set` and `--seed`, as assignments.
[[nodiscard]] std::vector<std::string> assignments_of(const Options& options);

/// The recipe that the command line asks for, with its warnings printed.
/// Every file asked for is added to `files`, even if this then fails.
[[nodiscard]] Recipe load_source(const Options& options, std::vector<std::filesystem::path>& files);
[[nodiscard]] Recipe load_source(const Options& options);

/// A config or an SVG, read and ready to draw.
struct Source {
  /// `svg_passes` are the defaults for an SVG; a config has its own. `files` is as above.
  Source(const Options& options, const PathSettings& svg_passes,
         std::vector<std::filesystem::path>& files);

  /// Once only.
  [[nodiscard]] Rendering draw(const Progress& progress);

  std::optional<Recipe> recipe;  // for a config
  SvgSource svg;                 // otherwise
  std::string stem;              // of its outputs' default names
  Drawing blank;                 // its page and pens, with no ink
  std::optional<std::int64_t> seed;
  FileOptions file;  // complete once it is drawn
};

}  // namespace inkfield
