// Test pages, each of which says how to read it. They throw if the canvas is too small.

#pragma once

#include <vector>

#include "drawing/drawing.h"
#include "machine/profile.h"

namespace inkfield {

/// Ladders of speed, height and line spacing. Each rung with a setting of its own is a layer.
[[nodiscard]] Drawing pen_test_page(const Page& page, const Pen& pen,
                                    const MachineProfile& machine);

/// Two vernier scales for each pen but the first, which show how far from that it lands.
[[nodiscard]] Drawing registration_page(const Page& page, const std::vector<Pen>& pens);

}  // namespace inkfield
