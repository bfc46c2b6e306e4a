#pragma once

#include <vector>

#include "formats/svg_reader/walker.h"

namespace inkfield {

/// Removes the backdrops that the other fills lie on, and returns the colour of the paper.
Color take_paper(std::vector<SvgFill>& fills);

/// How many plain colours there are, besides the paper's.
[[nodiscard]] std::size_t count_inks(const std::vector<SvgFill>& fills, Color paper);

/// The area that is left with another colour than the paper's, once all are painted in order.
[[nodiscard]] Rings painted_area(const std::vector<SvgFill>& fills, Color paper,
                                 const Progress& progress);

}  // namespace inkfield
