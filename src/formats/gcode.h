#pragma once

#include <string>

#include "formats/format.h"

namespace inkfield {

/// G-code for GRBL, in mm: on the bed of a GRBL model, and for any other from the page's bottom
/// left corner.
[[nodiscard]] std::string encode_gcode(const Drawing& drawing, const FileOptions& options);

/// Of settings that the file does not follow.
[[nodiscard]] std::vector<std::string> gcode_warnings(const Drawing& drawing,
                                                      const Machines& machines);

}  // namespace inkfield
