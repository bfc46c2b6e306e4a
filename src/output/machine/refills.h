#pragma once

#include <vector>

#include "drawing/drawing.h"

namespace inkfield {

/// A layer's strokes, in one list for each filling of its pen. A stroke is cut only if it is longer
/// than a whole filling. `used_mm` is what the pen has drawn since it was filled, before and after;
/// the first list is empty if no stroke fits in the rest.
[[nodiscard]] std::vector<std::vector<Polyline>> split_at_refills(const Layer& layer,
                                                                  const Page& page,
                                                                  double& used_mm);

}  // namespace inkfield
