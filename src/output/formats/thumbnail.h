#pragma once

#include <string>

#include "drawing/drawing.h"

namespace inkfield {

/// A small JPEG, which a PDF can hold as it is.
[[nodiscard]] std::string encode_thumbnail(const Drawing& drawing,
                                           const Progress& progress = no_progress);

}  // namespace inkfield
