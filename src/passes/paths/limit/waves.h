// Lets threads share work whose order matters: fragments that touch no tile in common may be done
// at the same time, with the result of doing them one by one.

#pragma once

#include <functional>
#include <span>
#include <vector>

#include "paths/ink/fragment.h"
#include "paths/limit/zone.h"

namespace inkfield {

/// Indices of fragments, in sets that share no tile. Where two do share one, the earlier is in an
/// earlier set.
using Waves = std::vector<std::vector<std::size_t>>;

/// Only the paces in `zone` touch tiles of the grid, and none further off than `reach` samples.
[[nodiscard]] Waves waves_of(std::span<const Fragment> fragments, const Zone& zone,
                             const SampleGrid& grid, double reach, const Progress& progress);

/// Calls `work(index)` for each fragment, a wave at a time.
void each_in_waves(const Waves& waves, const Progress& progress,
                   const std::function<void(std::size_t)>& work);

}  // namespace inkfield
