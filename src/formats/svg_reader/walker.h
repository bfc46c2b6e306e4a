#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "drawing/drawing.h"
#include "formats/svg_reader/read_svg.h"
#include "geometry/tracer.h"

namespace inkfield {

/// Adds what an `<svg>` shows to a drawing whose page is set. Returns one line for each kind of
/// thing that will not be drawn as it looks, with its count.
[[nodiscard]] std::vector<std::string> walk_svg(pugi::xml_node root, bool groups_are_layers,
                                                Drawing& drawing, const Progress& progress);

/// One filled element.
struct SvgFill {
  Rings rings;
  FillRule rule = FillRule::nonzero;
  std::optional<Color> color;  // unset for a gradient or a pattern
  bool is_backdrop = false;    // a rectangle over the whole page
};

struct SvgFills {
  std::vector<SvgFill> fills;  // in the order that they are painted

  std::vector<std::string> losses;
  std::vector<std::string> ids;     // that a part could name
  std::vector<std::string> layers;  // likewise
};

/// The fills of a part of an `<svg>`, whose page is `size` mm, once `zoom` has moved them.
[[nodiscard]] SvgFills collect_fills(pugi::xml_node root, Point size, const SvgPart& part,
                                     const Transform& zoom, const Progress& progress);

}  // namespace inkfield
