#pragma once

#include "image/grid.h"

namespace inkfield {

/// A guess at where a picture's subject is, from 0 to 1 on a coarse grid over `box`: near the
/// middle, and among fine detail.
[[nodiscard]] Grid subject_of(const Grid& darkness, const Box& box);

}  // namespace inkfield
