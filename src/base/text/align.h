#pragma once

#include <array>
#include <cstdint>

namespace inkfield {

enum class Align : std::uint8_t { left, center, right };
constexpr auto names(Align /*tag*/) { return std::array{"left", "center", "right"}; }

}  // namespace inkfield
