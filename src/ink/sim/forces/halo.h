#pragma once

#include <vector>

#include "sim/forces/force.h"

namespace inkfield {

/// Adds a glow in ink: rings that lie further apart and break into shorter dashes toward the rim.
void add_halo(std::vector<ForceArc>& arcs, Disc halo, int rings, std::size_t pen);

}  // namespace inkfield
