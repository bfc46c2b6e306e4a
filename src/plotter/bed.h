#pragma once

// Where things are on the machine. The bed is measured in mm from home, with x along the long rail
// and y toward the user.

#include <cstdint>
#include <string_view>

#include "plotter/settings.h"

namespace inkfield {

constexpr Point home{0, 0};

[[nodiscard]] bool is_turned(const Page& page, const PlotterSettings& settings);

/// Where the carriage goes so that a pen with this offset draws a line of the page.
[[nodiscard]] Polyline on_bed(Polyline line, Point offset, const Page& page,
                              const PlotterSettings& settings);

/// Throws, with the sizes, unless the carriage reaches all of `box`. `what` names the box.
void check_reach(const Box& box, std::string_view what, const PlotterSettings& settings);

/// Throws unless the machine reaches all the ink, and can lift each pen.
void check_plottable(const Drawing& drawing, const PlotterSettings& settings);

}  // namespace inkfield
