// Which groups of a document get a pen of their own, and what they are called.

#pragma once

#include <set>
#include <string>

#include "svg/document.h"
#include "svg/reading.h"

namespace inkfield {

[[nodiscard]] bool is_inkscape_layer(pugi::xml_node group);

/// A group's name as its author saw it; empty if it has none.
[[nodiscard]] std::string label_in(pugi::xml_node group);

/// One of these that lies within another gets no pen.
[[nodiscard]] std::set<pugi::xml_node> pen_groups(const SvgDocument& document, SvgPens pens);

}  // namespace inkfield
