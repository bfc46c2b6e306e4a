#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/svg_reader/read_svg.h"
#include "render/render.h"

namespace inkfield {

/// An SVG as a source: its strokes clipped to the page, and the settings for what comes after.
struct SvgSource {
  Drawing drawing;
  PathSettings paths;
  PlotterSettings plotter;
  Machines machines;
  SvgMetadata metadata;
  std::string title;
  std::optional<std::int64_t> seed;
  std::vector<std::string> warnings;
};

/// `paths` are the passes to run unless an assignment says otherwise. Of a recipe in the file, only
/// the pens, the paper's colour and the machines' settings apply.
[[nodiscard]] SvgSource load_svg(const std::filesystem::path& path,
                                 const std::vector<std::string>& assignments,
                                 const PathSettings& paths);

[[nodiscard]] Rendering render(SvgSource imported, const Progress& progress);

}  // namespace inkfield
