#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drawing/drawing.h"

namespace inkfield {

/// What inkfield stores in its own SVGs.
struct SvgMetadata {
  std::string recipe;  // empty in other programs' files
  std::string fingerprint;
};

struct SvgContent {
  Drawing drawing;  // not yet clipped
  SvgMetadata metadata;
  std::vector<std::string> warnings;
};

/// Reads an SVG, or only its metadata. `name` is for messages. Neither function opens any file or
/// address that the SVG names.
[[nodiscard]] SvgContent read_svg(std::string bytes, const std::string& name,
                                  const Progress& progress = no_progress);
[[nodiscard]] SvgMetadata read_svg_metadata(std::string bytes, const std::string& name);

}  // namespace inkfield
