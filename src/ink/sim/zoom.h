// How many particles keep a picture's tone, when it is scaled to another page.

#pragma once

#include "sim/family.h"
#include "sim/forces/all.h"

namespace inkfield {

/// A family that acts on others keeps its count, since more of it would be another picture.
[[nodiscard]] Family zoomed(Family family, const Forces& forces, double zoom);

}  // namespace inkfield
