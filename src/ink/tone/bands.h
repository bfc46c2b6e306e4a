#pragma once

#include <span>
#include <vector>
#include "tone/samples.h"

namespace inkfield {

/// Ink is laid on grids in bands of rows, each by one thread and in one order, so that the sums do
/// not depend on the threads.
constexpr std::size_t band_nibs = 48;

/// For each band, short stretches of `ink` that hold all that comes within `reach` of it. With
/// `overlap`, each stretch also has the first sample of the next.
[[nodiscard]] std::vector<std::vector<Samples>> by_band(std::span<const Samples> ink, double height,
                                                        float reach, std::size_t overlap,
                                                        const Progress& progress);

}  // namespace inkfield
