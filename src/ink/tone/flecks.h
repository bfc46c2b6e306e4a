#pragma once

#include "tone/trials.h"

namespace inkfield {

/// In a dark tone, the neighbours of a stroke close up only slowly past its end, and leave a white
/// fleck. This draws each end on through its fleck. `target` is in nibs.
void close_flecks(Sketch& sketch, const Grid& target, const Progress& progress);

}  // namespace inkfield
