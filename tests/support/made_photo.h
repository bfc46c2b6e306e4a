#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include "geometry/point.h"
#include "image/photo.h"

namespace inkfield {

/// A grey photo whose level, from 0 to 1, goes by the place in pixels.
[[nodiscard]] inline Photo made_photo(std::size_t width, std::size_t height,
                                      const std::function<double(Point)>& level) {
  auto samples = std::make_shared<std::vector<std::uint8_t>>();
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      const double own = level({static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5});
      samples->push_back(static_cast<std::uint8_t>(std::round(255 * std::clamp(own, 0.0, 1.0))));
    }
  }
  return {width, height, 1, samples};
}

/// A config that draws such a photo of 240 by 240 pixels on a page of 80 mm, so with three to a mm.
/// `level` goes by the place on that page.
[[nodiscard]] inline std::string config_with_photo(const std::function<double(Point)>& level) {
  return "version = 2\npage = { size = [80, 80], margin = 0 }\nimage.pixels = '" +
         to_text(made_photo(240, 240, [&](Point p) { return level(p / 3); })) + "'\n";
}

}  // namespace inkfield
