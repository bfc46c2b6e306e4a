// Test sheets, each of which says how to read it. They throw if the canvas is too small.

#pragma once

#include <vector>

#include "drawing/drawing.h"
#include "machine/settings.h"

namespace inkfield {

/// Ladders of speed, height and line spacing. Each rung with a setting of its own is a layer.
[[nodiscard]] Drawing pen_sheet(const Page& page, const Pen& pen, const PlotterSettings& machine);

/// Two vernier scales for each pen but the first, which show how far from that it lands.
[[nodiscard]] Drawing registration_sheet(const Page& page, const std::vector<Pen>& pens);

}  // namespace inkfield
