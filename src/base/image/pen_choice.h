#pragma once

#include <string>
#include <vector>

#include "image/separation.h"

namespace inkfield {

/// The names of the `image.choose_pens` pens that mix the photo's colours best, in their order.
[[nodiscard]] std::vector<std::string> chosen_pens(const Photo& photo, const ImageSettings& image,
                                                   const Palette& palette,
                                                   const Progress& progress);

}  // namespace inkfield
