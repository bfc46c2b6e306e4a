#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

#include "core/color.h"

namespace inkfield {

/// For each colour of `ink_mm`, which says how much is drawn in it, the one that stands in for it.
/// At most `count` of the colours stand in, and each for itself too.
[[nodiscard]] std::map<std::uint32_t, Color> nearest_of_few(
    const std::map<std::uint32_t, double>& ink_mm, std::size_t count);

}  // namespace inkfield
