#include "image/grid_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/grid_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void filter_in_lanes(const float* in, std::size_t stride, std::span<const float> taps,
                     std::span<float> out) {
  const hn::CappedTag<float, 16> lanes;
  const std::size_t width = hn::Lanes(lanes);
  if (out.size() < 2 * width) {
    for (std::size_t i = 0; i < out.size(); ++i) {
      float sum = 0;
      for (std::size_t t = 0; t < taps.size(); ++t) sum += taps[t] * in[i + t * stride];
      out[i] = sum;
    }
    return;
  }
  for (std::size_t next = 0; next < out.size(); next += 2 * width) {
    const std::size_t i =
        HWY_MIN(next, out.size() - 2 * width);  // the last block overlaps the one before
    auto first = hn::Zero(lanes);
    auto second = hn::Zero(lanes);
    for (std::size_t t = 0; t < taps.size(); ++t) {
      const auto tap = hn::Set(lanes, taps[t]);
      const float* const from = in + i + t * stride;
      first = hn::Add(first, hn::Mul(tap, hn::LoadU(lanes, from)));
      second = hn::Add(second, hn::Mul(tap, hn::LoadU(lanes, from + width)));
    }
    hn::StoreU(first, lanes, &out[i]);
    hn::StoreU(second, lanes, &out[i + width]);
  }
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(filter_in_lanes);

void filter(const float* in, std::size_t stride, std::span<const float> taps,
            std::span<float> out) {
  HWY_DYNAMIC_DISPATCH(filter_in_lanes)(in, stride, taps, out);
}

}  // namespace inkfield
#endif
