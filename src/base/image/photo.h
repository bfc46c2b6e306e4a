#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>
#include "core/parallel.h"

namespace inkfield {

/// An upright picture in 8-bit sRGB. Copies share its samples.
struct Photo {
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t channels = 1;                                  // grey, or 3 for red, green and blue
  std::shared_ptr<const std::vector<std::uint8_t>> samples;  // row by row
};

[[nodiscard]] inline std::size_t bytes_of(const Photo& photo) { return photo.samples->size(); }

/// A part of a picture, in shares of its width and height.
struct Crop {
  double left = 0;
  double top = 0;
  double width = 1;
  double height = 1;

  bool operator==(const Crop&) const = default;
};
inline auto parts(Crop& c) { return std::tie(c.left, c.top, c.width, c.height); }
constexpr std::string_view array_form(const Crop& /*tag*/) { return "[left, top, width, height]"; }

/// The whole pixels of a crop. There is at least one.
struct PixelWindow {
  Range columns;
  Range rows;
};
[[nodiscard]] PixelWindow window_of(const Crop& crop, std::size_t width, std::size_t height);

[[nodiscard]] Photo cropped(const Photo& photo, const Crop& crop);

/// The grey of the same luminance.
[[nodiscard]] Photo in_grey(const Photo& photo);

/// A photo as a recipe holds it: "WIDTHxHEIGHTxCHANNELS", a space, and the samples in base64.
[[nodiscard]] std::string to_text(const Photo& photo);
[[nodiscard]] std::optional<Photo> parse_photo(std::string_view text);

}  // namespace inkfield
