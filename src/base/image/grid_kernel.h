#pragma once

#include <cstddef>
#include <span>

namespace inkfield {

/// Sets `out[i]` to the sum of `taps[t] * in[i + t * stride]`. With a stride of 1 that filters
/// along a row, and with a row's length down the columns. `out` may not overlap `in`.
void filter(const float* in, std::size_t stride, std::span<const float> taps, std::span<float> out);

}  // namespace inkfield
