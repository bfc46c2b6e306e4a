#pragma once

#include <string>

#include "formats/format.h"
#include "formats/raster.h"

namespace inkfield {

/// The drawing as it will look: true pen widths on the paper's colour.
[[nodiscard]] std::string encode_png(const Drawing& drawing, const FileOptions& options);

[[nodiscard]] std::string encode_image(const Image& image, const FileOptions& options);

void check_png_size(const Page& page, const FileOptions& options);

}  // namespace inkfield
