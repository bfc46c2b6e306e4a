#pragma once

#include <cstdint>

#include "core/raw_list.h"
#include "drawing/drawing.h"

namespace inkfield {

struct Image {
  std::size_t width = 0;
  std::size_t height = 0;
  RawList<std::uint32_t> pixels;  // 0x00RRGGBB

  [[nodiscard]] unsigned char* row(std::size_t y) {
    return reinterpret_cast<unsigned char*>(&pixels[y * width]);
  }
};

[[nodiscard]] Point size_in_pixels(const Page& page, double dpi);

/// The ink on the paper's colour.
[[nodiscard]] Image rasterise(const Drawing& drawing, double dpi,
                              const Progress& progress = no_progress);

}  // namespace inkfield
