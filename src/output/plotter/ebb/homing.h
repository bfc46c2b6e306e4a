#pragma once

#include <functional>

#include "plotter/ebb/board.h"

namespace inkfield {

/// Takes a NextDraw's carriage home, with the pen up. It has a switch at the left end of its long
/// rail, and only a hard stop at the back. Returns false if it was stopped, and throws if the
/// switch does not answer. In any case the counters mean nothing afterwards.
[[nodiscard]] bool home_nextdraw(Board& board, const PlotterSettings& settings, Point travel,
                                 const std::function<bool()>& wants_stop);

}  // namespace inkfield
