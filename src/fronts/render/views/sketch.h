#pragma once

// Small helpers for the diagnostic pictures.

#include <cstdint>
#include <string>
#include <vector>

#include "drawing/drawing.h"

namespace inkfield {

[[nodiscard]] Layer layer_of(std::string name, std::uint32_t rgb, double width_mm);

void add(Layer& layer, std::vector<Polyline> strokes);

[[nodiscard]] Polyline outline(const Box& box);
[[nodiscard]] Polyline outline(Disc disc);
[[nodiscard]] Polyline outline(const Canvas& canvas);

/// A colour scale from deep blue at 0 through magenta to amber at 1.
[[nodiscard]] Color ramp(double share);

/// A colour scale from pale yellow at 0 through red to black at 1.
[[nodiscard]] Color heat(double share);

/// The drawing in pale grey on white, to draw over.
[[nodiscard]] Drawing faded(Drawing drawing);

/// Adds a colour scale, with a word at each end, in the bottom right corner of the sheet.
void add_legend(Drawing& drawing, Color (*colors)(double), std::string_view first,
                std::string_view last);

}  // namespace inkfield
