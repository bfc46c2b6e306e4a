#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

/// sRGB, as 0xRRGGBB.
struct Color {
  std::uint32_t rgb = 0;

  [[nodiscard]] double red() const { return ((rgb >> 16U) & 0xffU) / 255.0; }
  [[nodiscard]] double green() const { return ((rgb >> 8U) & 0xffU) / 255.0; }
  [[nodiscard]] double blue() const { return (rgb & 0xffU) / 255.0; }
  bool operator==(const Color&) const = default;
};

/// "#1b2a49", "#ABC" or a CSS colour name, in any case.
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);
[[nodiscard]] std::string to_hex(Color color);
/// Its CSS name, or else its hex.
[[nodiscard]] std::string name_of_color(Color color);
[[nodiscard]] std::vector<std::string> color_names();

}  // namespace inkfield
