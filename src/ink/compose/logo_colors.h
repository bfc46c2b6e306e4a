#pragma once

#include "shape/traced.h"
#include "svg/shapes.h"

namespace inkfield {

/// Takes out the white rectangles behind a logo, which stand for its paper.
void drop_backdrop(SvgPicture& picture);

/// What is seen of each of a picture's colours, once all are painted in order, and as its rings the
/// silhouette. Lines count as `line_width` wide in that.
[[nodiscard]] TracedForm seen_colors(SvgPicture& picture, const Box& reach, double line_width,
                                     const Progress& progress);

}  // namespace inkfield
