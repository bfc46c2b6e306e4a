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

/// A part of an SVG. With neither set, it is the whole.
struct SvgPart {
  std::optional<std::string> id;
  std::optional<std::string> layer;  // a layer's or a group's name
};

struct SvgArea {
  Rings area;
  std::vector<std::string> warnings;
};

/// What an SVG's fills cover, scaled until its longer side is about `side`. Fills of the paper's
/// colour cut holes in those below them. Throws KeyError, about "svg", "id" or "layer", if that
/// leaves nothing.
[[nodiscard]] SvgArea read_svg_area(std::string bytes, const std::string& name, const SvgPart& part,
                                    double side, const Progress& progress);

/// Reads an SVG, or only its metadata. `name` is for messages. Nothing here opens any file or
/// address that the SVG names.
[[nodiscard]] SvgContent read_svg(std::string bytes, const std::string& name,
                                  const Progress& progress = no_progress);
[[nodiscard]] SvgMetadata read_svg_metadata(std::string bytes, const std::string& name);

}  // namespace inkfield
