#pragma once

#include "image/separation.h"

namespace inkfield {

/// A photo with the recipe's `levels` applied.
[[nodiscard]] Photo leveled(const Photo& photo, const ImageSettings& image, const Palette& palette);

}  // namespace inkfield
