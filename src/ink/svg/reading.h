#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "core/keys.h"

namespace inkfield {

enum class SvgPens : std::uint8_t { automatic, layers, groups, colors, one };
constexpr auto names(SvgPens /*tag*/) {
  return std::array{"auto", "layers", "groups", "colors", "one"};
}

enum class SvgText : std::uint8_t { none, outline, stroke };
constexpr auto names(SvgText /*tag*/) { return std::array{"none", "outline", "stroke"}; }

/// What must be known of an SVG's use before its shapes can be read.
struct SvgReading {
  SvgPens layers = SvgPens::automatic;  // which groups count as layers
  SvgText text = SvgText::none;
  double widest_line_mm = infinity;  // a wider stroke is read as a filled shape
  // A gradient is cut into steps of flat colour if those can be shown.
  bool shows_tones = false;
  bool shows_colors = false;  // outside the layers
  // Only a loss that would be seen is reported.
  bool outlines_fills = true;
  bool hides = false;
  std::string stroke_font{};  // if empty, the plain one
};

}  // namespace inkfield
