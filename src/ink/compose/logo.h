#pragma once

#include <string>
#include <vector>

#include "shape/traced.h"
#include "svg/part.h"

namespace inkfield {

struct SvgArea {
  TracedForm form;
  Point middle;  // of its frame, if it has one, or else of its rings
  std::vector<std::string> warnings;
};

struct LogoRequest {
  SvgPart part{};
  bool is_drawn = false;        // with its colours, strokes and text
  bool is_in_register = false;  // with the file's other parts
  double side_mm =
      100;  // about how large it will be, which decides what is a line and what an area
};

/// What an SVG's fills cover, scaled until its longer side is about `traced_side`. Fills of the
/// paper's colour cut holes in those below them. Throws KeyError, about "svg", "id" or "layer", if
/// that leaves nothing.
[[nodiscard]] SvgArea read_svg_area(std::string bytes, const std::string& name,
                                    const LogoRequest& request, const Progress& progress);

}  // namespace inkfield
