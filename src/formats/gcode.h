#pragma once

#include <string>

#include "formats/format.h"

namespace inkfield {

/// G-code for GRBL, in mm from the page's bottom left corner.
[[nodiscard]] std::string encode_gcode(const Drawing& drawing, const FileOptions& options);

}  // namespace inkfield
