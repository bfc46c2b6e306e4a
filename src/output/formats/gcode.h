#pragma once

#include <string>

#include "formats/format.h"

namespace inkfield {

/// G-code in mm, for the machine that `gcode_profile_of` describes.
[[nodiscard]] std::string encode_gcode(const Drawing& drawing, const FileOptions& options);

/// Of settings that the file does not follow.
[[nodiscard]] std::vector<std::string> gcode_warnings(const Drawing& drawing,
                                                      const FileOptions& options);

}  // namespace inkfield
