#pragma once

#include <string>

#include "formats/format.h"

namespace inkfield {

/// The namespace of the elements in `<metadata>`.
constexpr const char* svg_namespace = "urn:inkfield:1";

/// One Inkscape layer for each pen, holding nothing but paths of straight segments.
[[nodiscard]] std::string encode_svg(const Drawing& drawing, const FileOptions& options);

}  // namespace inkfield
