#pragma once

#include <cstddef>
#include <cstdint>
#include "core/progress.h"
#include "image/decode.h"
#include "image/photo.h"

namespace inkfield {

/// Turns an image upright, averages the pixels of `window` down to `width` by `height`, and
/// converts them to sRGB. Where it is transparent, the grey `backdrop` shows.
[[nodiscard]] Photo reduced(const DecodedImage& image, const PixelWindow& window, std::size_t width,
                            std::size_t height, std::uint8_t backdrop,
                            const Progress& progress = no_progress);

}  // namespace inkfield
