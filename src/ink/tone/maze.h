#pragma once

#include "geometry/clip.h"
#include "image/grid.h"
#include "random/stream.h"

namespace inkfield {

/// One closed line with rounded corners, which never crosses itself and stays within `frame`.
/// `density` asks for its length in each unit of area. It is empty if that asks for next to none.
[[nodiscard]] Polyline maze_over(const Grid& density, const Canvas& frame, const Stream& random,
                                 const Progress& progress);

}  // namespace inkfield
