#pragma once

#include <optional>
#include <string>

#include "geometry/tracer.h"
#include "svg/document.h"

namespace inkfield {

/// An SVG's own page.
struct SvgPage {
  Point size;           // mm
  Point viewport;       // the same in the root's user units, for percentages
  Transform to_mm;      // from those units
  std::string doubt{};  // why the size is a guess, if it is one; it follows the file's name
};

/// Affinity writes its document's own px, and not how many make an inch. A paper's size tells.
[[nodiscard]] std::optional<double> print_dpi_of(SvgDocument& document);

/// `dpi` says what a px is, whatever the file shows.
[[nodiscard]] SvgPage page_of(SvgDocument& document, std::optional<double> dpi);

/// Completes a size from the root's view box. A side that is not stated is 0.
[[nodiscard]] std::optional<Point> completed_size(Point stated, pugi::xml_node root);

/// The page of a root whose size is `size_px`, with `px` of those to a mm.
[[nodiscard]] SvgPage page_at(pugi::xml_node root, Point size_px, double px);

}  // namespace inkfield
