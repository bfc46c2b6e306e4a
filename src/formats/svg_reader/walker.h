#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "drawing/drawing.h"

namespace inkfield {

/// Adds what an `<svg>` shows to a drawing whose page is set. Returns one line for each kind of
/// thing that will not be drawn as it looks, with its count.
[[nodiscard]] std::vector<std::string> walk_svg(pugi::xml_node root, bool groups_are_layers,
                                                Drawing& drawing, const Progress& progress);

}  // namespace inkfield
