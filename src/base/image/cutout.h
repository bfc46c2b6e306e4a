// Which parts of a photo are kept.

#pragma once

#include <functional>

#include "geometry/clip.h"
#include "image/decode.h"
#include "image/grid.h"
#include "image/settings.h"

namespace inkfield {

/// One channel of a photo, from 0 to 1, laid over `box`.
[[nodiscard]] Grid channel_of(const Photo& photo, std::size_t channel, const Box& box);
[[nodiscard]] Photo photo_of(const Grid& shares);

/// The recipe's cutout over `box`, from 0 to 1. With none, it is 1 everywhere.
[[nodiscard]] Grid kept_shares(const ImageSettings& image, const Box& box, std::size_t columns,
                               std::size_t rows);

/// A mask's opacity, or its lightness if it is opaque all over.
[[nodiscard]] Photo cutout_from_mask(const DecodedImage& mask, const Crop& crop, std::size_t width,
                                     std::size_t height, const Progress& progress);

/// Finds the edge between the strokes on a subject and those on its background. They are in shares
/// of the photo, and so is the result's box. Either list may be empty.
[[nodiscard]] Grid cut_between(const Photo& photo, const std::vector<Polyline>& keep,
                               const std::vector<Polyline>& drop, const Progress& progress);

/// Gives each pixel that `is_hidden` the colour of the nearest one that is not. Nothing of it is
/// then left, and no false edge is made either.
[[nodiscard]] Photo blanked(const Photo& photo, const std::function<bool(std::size_t)>& is_hidden);

}  // namespace inkfield
