#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "geometry/point.h"

namespace inkfield {

/// A decoded PNG, on white where it is transparent.
struct Bitmap {
  explicit Bitmap(std::string_view png);

  [[nodiscard]] std::array<int, 3> at(std::size_t x, std::size_t y) const;
  /// Round the pixels that are more dark than light, in pixels.
  [[nodiscard]] Box dark_bounds() const;
  /// The area of black that would look as dark, in pixels.
  [[nodiscard]] double darkness() const;

  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<std::uint8_t> rgb;
};

}  // namespace inkfield
