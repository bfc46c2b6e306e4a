#pragma once

// Where things are on the machine, in mm from home along its own axes. An AxiDraw's x runs along
// the long rail, and its y toward the user.

#include <cstdint>
#include <string>
#include <string_view>

#include "machine/profile.h"

namespace inkfield {

constexpr Point home{0, 0};

/// Whether the sheet lies a quarter anticlockwise, so that its long side is along the bed's.
[[nodiscard]] bool is_turned(const Page& page, const Bed& bed);

/// The corner of the picture that lies at home, as in "top left".
[[nodiscard]] std::string corner_at_home(const Page& page, const Bed& bed);

/// The corner of the machine that is home, as the person in front of it sees it: "back left".
[[nodiscard]] std::string home_corner(const Bed& bed);

/// For each axis, 1 if it grows from home into the bed, and -1 if it falls.
[[nodiscard]] Point inward_signs(const Bed& bed);

/// The box that the carriage covers to lay all the ink.
[[nodiscard]] Box reach_of(const Drawing& drawing, const Bed& bed);

/// Where the carriage goes so that a pen with this offset draws a line of the page.
[[nodiscard]] Polyline on_bed(Polyline line, Point offset, const Page& page, const Bed& bed);

/// Throws, with the sizes, unless the carriage reaches all of `box`. `what` names the box.
void check_reach(const Box& box, std::string_view what, const MachineProfile& machine);

/// Throws unless the machine reaches all the ink, and can lift each pen.
void check_plottable(const Drawing& drawing, const MachineProfile& machine);

}  // namespace inkfield
