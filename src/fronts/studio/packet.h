#pragma once

#include <string>

#include "drawing/drawing.h"
#include "studio/json.h"

namespace inkfield {

/// A drawing for the page: the length of a JSON header in four bytes, that header, and then for
/// each stroke its number of points and their coordinates, all as 32-bit floats. The page and the
/// pens are added to `header`, and `png` follows the strokes. Strokes are simplified to
/// `tolerance_mm`.
[[nodiscard]] std::string packet_of(const Drawing& drawing, PageJson header,
                                    double tolerance_mm = 0, std::string_view png = {});

}  // namespace inkfield
