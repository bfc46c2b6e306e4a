#pragma once

#include "image/settings.h"

namespace inkfield {

/// The recipe's pixels, with its `levels` applied. It must have pixels.
[[nodiscard]] Photo leveled(const Photo& photo, const ImageSettings& image);

}  // namespace inkfield
