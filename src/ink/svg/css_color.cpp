#include "svg/css_color.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.h"
#include "svg/measures.h"
#include "svg/properties.h"

namespace inkfield {
namespace {

std::optional<CssColor> hex_color(const std::string& word) {
  const bool has_alpha = word.size() == 5 || word.size() == 9;
  const std::size_t digits = has_alpha ? word.size() / 4 : 0;
  const std::string alpha = has_alpha ? word.substr(word.size() - digits) : "f";
  const auto color = parse_color(word.substr(0, word.size() - digits));
  const auto grey = parse_color("#" + alpha + alpha + alpha);
  return color && grey ? std::optional(CssColor{*color, grey->red()}) : std::nullopt;
}

Color hsl_color(double degrees, double saturation, double light) {
  const auto channel = [&](double twelfths) {
    const double k = std::fmod(std::fmod(twelfths + degrees / 30, 12) + 12, 12);
    return light -
           saturation * std::min(light, 1 - light) * std::clamp(std::min(k - 3, 9 - k), -1.0, 1.0);
  };
  return color_of(channel(0), channel(8), channel(4));
}

/// What follows "color-mix(". Colours are mixed in sRGB, whatever space is named.
std::optional<CssColor> mixed_color(std::string_view arguments) {
  constexpr std::size_t longest = 1000;  // which bounds how deep mixes of mixes go
  if (arguments.size() > longest || !arguments.ends_with(')')) return std::nullopt;
  arguments.remove_suffix(1);
  take_css_until(arguments, ",");
  std::array<std::optional<CssColor>, 2> colors;
  std::array<std::optional<double>, 2> shares;
  for (std::size_t i = 0; i < 2; ++i) {
    for (std::string_view words = take_css_until(arguments, ","); !words.empty();) {
      const std::string_view word = take_css_until(words, " ");
      if (word.ends_with('%')) {
        shares.at(i) = length_in(word, 1);
      } else if (!word.empty()) {
        colors.at(i) = parse_css_color(word);
      }
    }
  }
  const auto& [a, b] = colors;
  if (!a || !b) return std::nullopt;
  const double first = std::clamp(shares[0].value_or(1 - shares[1].value_or(0.5)), 0.0, 1.0);
  const double second = std::clamp(shares[1].value_or(1 - first), 0.0, 1.0);
  const double alpha = first * a->alpha + second * b->alpha;
  if (alpha == 0) return CssColor{{}, 0};
  return CssColor{blended({a->color, first * a->alpha / alpha}, b->color),
                  alpha / std::max(1.0, first + second)};
}

}  // namespace

std::optional<CssColor> parse_css_color(std::string_view text) {
  // An ICC colour may follow a hex code.
  if (text.starts_with('#')) return hex_color(std::string(take_until(text, " ")));
  if (const auto named = parse_color(text)) return CssColor{*named};
  const std::string word = lower_case(text);
  if (word == "transparent") return CssColor{{}, 0};
  if (word.starts_with("light-dark(")) {
    take_until(text, "(");
    const std::string_view light = take_css_until(text, ",");
    return lower_case(light).starts_with("light-dark") ? std::nullopt : parse_css_color(light);
  }
  if (word.starts_with("color-mix(")) return mixed_color(trimmed(text.substr(text.find('(') + 1)));
  const bool is_rgb = word.starts_with("rgb");
  if (!is_rgb && !word.starts_with("hsl")) return std::nullopt;

  std::vector<std::string_view> parts = split(word, "(), /\t\r\n");
  if (parts.size() == 4) parts.emplace_back("1");
  if (parts.size() != 5) return std::nullopt;
  // With commas, the channels must all be numbers or all be percentages.
  const auto percentages = std::count_if(parts.begin() + 1, parts.begin() + 4,
                                         [](std::string_view part) { return part.ends_with('%'); });
  bool is_sound = !is_rgb || percentages % 3 == 0 || word.find(',') == std::string::npos;
  const auto share = [&](std::size_t part, double whole) {
    const std::optional<double> number = length_in(parts[part], whole);
    is_sound = is_sound && number.has_value();
    return std::clamp(number.value_or(0) / whole, 0.0, 1.0);
  };
  const std::optional<double> hue = degrees_in(parts[1]);
  const CssColor color{is_rgb ? color_of(share(1, 255), share(2, 255), share(3, 255))
                              : hsl_color(hue.value_or(0), share(2, 100), share(3, 100)),
                       share(4, 1)};
  return is_sound && (is_rgb || hue) ? std::optional(color) : std::nullopt;
}

std::string_view color_in(std::string_view words) {
  std::string_view color;
  while (!words.empty()) {
    const std::string_view word = take_css_until(words, " ");
    if (parse_css_color(word)) color = word;
  }
  return color;
}

Color color_of(double red, double green, double blue) {
  Color color;
  for (const double share : {red, green, blue})
    color.rgb = color.rgb << 8U | static_cast<std::uint32_t>(std::lround(255 * share));
  return color;
}

Color blended(CssColor top, Color below) {
  return color_of(std::lerp(below.red(), top.color.red(), top.alpha),
                  std::lerp(below.green(), top.color.green(), top.alpha),
                  std::lerp(below.blue(), top.color.blue(), top.alpha));
}

}  // namespace inkfield
