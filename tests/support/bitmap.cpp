#include "support/bitmap.h"

#include <png.h>

#include <stdexcept>

namespace inkfield {

Bitmap::Bitmap(std::string_view png) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_memory(&image, png.data(), png.size()) == 0) {
    throw std::runtime_error(image.message);
  }
  image.format = PNG_FORMAT_RGB;
  width = image.width;
  height = image.height;
  rgb.resize(3 * width * height);
  const png_color white{255, 255, 255};
  if (png_image_finish_read(&image, &white, rgb.data(), 0, nullptr) == 0) {
    throw std::runtime_error(image.message);
  }
}

std::array<int, 3> Bitmap::at(std::size_t x, std::size_t y) const {
  const std::size_t first = 3 * (y * width + x);
  return {rgb.at(first), rgb.at(first + 1), rgb.at(first + 2)};
}

Box Bitmap::dark_bounds() const {
  Box box;
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      if (at(x, y)[1] < 128)
        box.include({static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5});
    }
  }
  return box.grown(0.5);
}

double Bitmap::darkness() const {
  double sum = 0;
  for (const std::uint8_t channel : rgb) sum += 255 - channel;
  return sum / (3 * 255);
}

}  // namespace inkfield
