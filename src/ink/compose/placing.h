// Puts an SVG's ink on a page: turned, centred or scaled to fit.

#pragma once

#include "compose/svg_settings.h"
#include "svg/walker.h"

namespace inkfield {

struct PlacedSvg {
  Drawing drawing;
  SvgLosses losses;
  Transform to_page;  // from mm on the file's own page
};

/// A page's size once its picture is turned.
[[nodiscard]] Point turned_size(Point size, double degrees);

/// Curves, dashes and hatching are made at their final size, so a fit walks the document again.
[[nodiscard]] PlacedSvg place_svg(SvgDocument& document, const SvgPage& own_page,
                                  const SvgSettings& settings, const SvgTarget& target,
                                  const Progress& progress);

/// Scales and centres finished strokes to fill the canvas. A dot stays a dot. Returns the move.
Transform scale_to_fill(Drawing& drawing);

}  // namespace inkfield
