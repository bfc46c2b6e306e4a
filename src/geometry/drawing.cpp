#include "geometry/drawing.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <bit>
#include <cstdint>

namespace inkfield {

std::string fingerprint(const Drawing& drawing) {
  static_assert(std::endian::native == std::endian::little && sizeof(Point) == 16);
  std::uint64_t hash = 0;
  for (const Layer& layer : drawing.layers) {
    if (layer.strokes.empty()) continue;  // a spare pen is no part of the picture
    for (const Polyline& stroke : layer.strokes) {
      hash = XXH64(stroke.data(), stroke.size() * sizeof(Point), hash);
    }
    hash = XXH64(nullptr, 0, hash);  // marks the change of pen
  }
  return fmt::format("{:016x}", hash);
}

}  // namespace inkfield
