#pragma once

#include <cstddef>
#include <optional>
#include <vector>
#include "drawing/drawing.h"

namespace inkfield {

/// For each layer of `before`, the index of the layer of `after` that it has become, if it can be
/// told. Somebody may have renamed, relabelled, added, removed or moved layers in between.
[[nodiscard]] std::vector<std::optional<std::size_t>> match_layers(const std::vector<Layer>& before,
                                                                   const std::vector<Layer>& after);

}  // namespace inkfield
