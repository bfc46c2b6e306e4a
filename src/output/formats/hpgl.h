#pragma once

#include <string>

#include "formats/format.h"

namespace inkfield {

/// HP-GL, with x along the page's long edge. Ink that the model cannot reach is an InputError.
[[nodiscard]] std::string encode_hpgl(const Drawing& drawing, const FileOptions& options);

}  // namespace inkfield
