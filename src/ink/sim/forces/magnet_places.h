#pragma once

#include <vector>
#include "sim/forces/magnets.h"

namespace inkfield {

/// Chooses places and velocities for `magnets.count` magnets. `stream` is the one that their powers
/// come from.
[[nodiscard]] std::vector<PlacedMagnet> scattered_magnets(const Magnets& magnets,
                                                          const World& world, const Stream& stream);

}  // namespace inkfield
