#pragma once

#include <optional>
#include <string_view>

namespace inkfield {

constexpr double mm_per_inch = 25.4;
constexpr double px_per_mm = 96 / mm_per_inch;
constexpr double pt_per_mm = 72 / mm_per_inch;

/// Millimetres for text such as "0.5in" or "12 mm". The units are mm, cm, m, in, pt, pc and px.
[[nodiscard]] std::optional<double> parse_length(std::string_view text);

}  // namespace inkfield
