#pragma once

#include <string>

#include "formats/format.h"

namespace inkfield {

/// One Inkscape layer for each pen, holding nothing but paths of straight segments.
[[nodiscard]] std::string encode_svg(const Drawing& drawing, const FileOptions& options);

}  // namespace inkfield
