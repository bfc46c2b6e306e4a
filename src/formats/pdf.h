#pragma once

#include <string>

#include "formats/format.h"

namespace inkfield {

/// One page at its true size, in vector strokes, with no paper colour.
[[nodiscard]] std::string encode_pdf(const Drawing& drawing, const FileOptions& options);

}  // namespace inkfield
