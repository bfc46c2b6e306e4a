// The SVG reader of the first release. It knows no clips, dashes, markers or text, and must never
// learn them.

#pragma once

#include "drawing/drawing.h"
#include "svg/page_size.h"

namespace inkfield::first_reader {

[[nodiscard]] SvgPage page_of(pugi::xml_node root);

[[nodiscard]] Drawing read(const SvgDocument& document, const SvgPage& own_page, const Page& page,
                           const Progress& progress);

}  // namespace inkfield::first_reader
