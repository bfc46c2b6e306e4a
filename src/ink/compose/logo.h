#pragma once

#include <string>
#include <vector>

#include "geometry/rings.h"
#include "svg/part.h"

namespace inkfield {

struct SvgArea {
  Rings area;
  std::vector<std::string> warnings;
};

/// What an SVG's fills cover, scaled until its longer side is about `side`. Fills of the paper's
/// colour cut holes in those below them. Throws KeyError, about "svg", "id" or "layer", if that
/// leaves nothing.
[[nodiscard]] SvgArea read_svg_area(std::string bytes, const std::string& name, const SvgPart& part,
                                    double side, const Progress& progress);

}  // namespace inkfield
