#pragma once

#include <string>
#include <vector>

#include "formats/raster.h"

namespace inkfield {

/// An image's RGB rows as the pieces of one zlib stream, which threads compress side by side.
[[nodiscard]] std::vector<std::string> compressed_strips(const Image& image,
                                                         const Progress& progress);

}  // namespace inkfield
