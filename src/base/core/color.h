#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

/// An sRGB colour, as 0xRRGGBB.
struct Color {
  std::uint32_t rgb = 0;

  [[nodiscard]] double red() const { return ((rgb >> 16U) & 0xffU) / 255.0; }
  [[nodiscard]] double green() const { return ((rgb >> 8U) & 0xffU) / 255.0; }
  [[nodiscard]] double blue() const { return (rgb & 0xffU) / 255.0; }
  bool operator==(const Color&) const = default;
};

/// Parses "#1b2a49", "#ABC" or a CSS colour name, in any case.
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);
/// From 0 for black to 1 for white, by the weights of Rec. 709.
[[nodiscard]] inline double lightness(Color color) {
  return 0.2126 * color.red() + 0.7152 * color.green() + 0.0722 * color.blue();
}

/// The largest difference between the two in any channel, from 0 to 1.
[[nodiscard]] double color_distance(Color a, Color b);

[[nodiscard]] std::string to_hex(Color color);
/// The colour's CSS name, or its hex code if it has no name.
[[nodiscard]] std::string name_of_color(Color color);
[[nodiscard]] std::vector<std::string> color_names();

}  // namespace inkfield
