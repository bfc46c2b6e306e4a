#pragma once

// What a photo asks of the pens.

#include <vector>
#include "core/progress.h"
#include "geometry/clip.h"
#include "image/grid.h"
#include "image/separation.h"
#include "image/settings.h"

namespace inkfield {

/// The size of a photo's pixel, in pen widths, past which a pen can show no more.
constexpr double pixel_pen_widths = 1.25;

/// Where a picture of this shape lies. It is centred, and with `cover` it reaches past the canvas.
[[nodiscard]] Box placed_box(Point shape, ImageFit fit, const Canvas& canvas);
[[nodiscard]] Box placed_box(const Photo& photo, ImageFit fit, const Canvas& canvas);

/// The part of `placed_box` that is within the canvas's box.
[[nodiscard]] Box visible_box(const Photo& photo, ImageFit fit, const Canvas& canvas);

/// For each pixel, how much ink one pen would put there: from 0 for bare paper to 1 for the most.
[[nodiscard]] Grid darkness_of(const Photo& photo, const Box& box, const Palette& palette,
                               double gamma);

/// Applies the cutout and the vignette to a grid that lies on the canvas.
void fade_out(Grid& shares, const Photo& photo, const ImageSettings& image, const Canvas& canvas,
              const Progress& progress);

/// For each pixel, the share of its tone that the vignette leaves.
[[nodiscard]] Grid vignette_over(const Photo& photo, ImageSettings image, const Canvas& canvas,
                                 const Progress& progress);

/// For each pen of the palette, the share of the paper that it is asked to ink. That is none where
/// `area` allows none.
[[nodiscard]] std::vector<Grid> tone_targets(const Photo& photo, const ImageSettings& image,
                                             const Palette& palette, const InkArea& area,
                                             const Progress& progress);

}  // namespace inkfield
