#include "image/photo.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include "core/maths.h"
#include "core/packing.h"
#include "core/text.h"

namespace inkfield {
namespace {

Range pixels_between(double from, double to, std::size_t count) {
  const auto nearest = [&](double share) {
    return std::min(static_cast<std::size_t>(std::round(share * static_cast<double>(count))),
                    count);
  };
  const std::size_t first = std::min(nearest(from), count - 1);
  return {first, std::max(nearest(to), first + 1)};
}

/// Converts between sRGB samples and linear light, which runs from 0 to 65,535.
struct LightTables {
  LightTables() {
    const auto light_at = [](double sample) {
      const double v = sample / 255;
      return 65'535 * (v <= 0.04045 ? v / 12.92 : portable::pow((v + 0.055) / 1.055, 2.4));
    };
    std::size_t light = 0;
    for (std::size_t sample = 0; sample < light_of.size(); ++sample) {
      light_of[sample] =
          static_cast<std::uint32_t>(std::round(light_at(static_cast<double>(sample))));
      const double next = light_at(static_cast<double>(sample) + 0.5);
      for (; light < sample_of.size() && static_cast<double>(light) < next; ++light)
        sample_of[light] = static_cast<std::uint8_t>(sample);
    }
  }

  std::array<std::uint32_t, 256> light_of{};
  std::array<std::uint8_t, 65'536> sample_of{};
};

}  // namespace

PixelWindow window_of(const Crop& crop, std::size_t width, std::size_t height) {
  return {pixels_between(crop.left, crop.left + crop.width, width),
          pixels_between(crop.top, crop.top + crop.height, height)};
}

Photo cropped(const Photo& photo, const Crop& crop) {
  if (crop == Crop{}) return photo;
  const auto [columns, rows] = window_of(crop, photo.width, photo.height);
  auto samples = std::make_shared<std::vector<std::uint8_t>>();
  for (std::size_t y = rows.begin; y < rows.end; ++y) {
    const std::uint8_t* const first =
        &(*photo.samples)[(y * photo.width + columns.begin) * photo.channels];
    samples->insert(samples->end(), first, first + columns.size() * photo.channels);
  }
  return {columns.size(), rows.size(), photo.channels, samples};
}

Photo in_grey(const Photo& photo) {
  if (photo.channels == 1) return photo;
  static const LightTables tables;
  auto grey = std::make_shared<std::vector<std::uint8_t>>(photo.width * photo.height);
  const std::uint8_t* rgb = photo.samples->data();
  for (std::uint8_t& sample : *grey) {
    const auto& light = tables.light_of;
    sample = tables.sample_of[(2126 * light[rgb[0]] + 7152 * light[rgb[1]] + 722 * light[rgb[2]]) /
                              10'000];
    rgb += 3;
  }
  return {photo.width, photo.height, 1, grey};
}

std::string to_text(const Photo& photo) {
  return fmt::format("{}x{}x{} ", photo.width, photo.height, photo.channels) +
         base64_of(*photo.samples);
}

std::optional<Photo> parse_photo(std::string_view text) {
  const auto take_count = [&](std::string_view end) -> std::size_t {
    return number_in<std::uint16_t>(take_until(text, end)).value_or(0);
  };
  Photo photo{take_count("x"), take_count("x"), take_count(" "), {}};
  std::optional<std::vector<std::uint8_t>> samples = bytes_in_base64(text);
  if (!samples || (photo.channels != 1 && photo.channels != 3) ||
      samples->size() != photo.width * photo.height * photo.channels)
    return std::nullopt;
  photo.samples = std::make_shared<std::vector<std::uint8_t>>(std::move(*samples));
  return photo;
}

}  // namespace inkfield
