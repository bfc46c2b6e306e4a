#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inkfield {

constexpr double mm_per_inch = 25.4;
constexpr double px_per_mm = 96 / mm_per_inch;
constexpr double pt_per_mm = 72 / mm_per_inch;

/// Parses a length such as "0.5in" or "12 mm" into millimetres.
/// The units are mm, cm, m, in, pt, pc and px.
[[nodiscard]] std::optional<double> parse_length(std::string_view text);

/// Parses a duration such as "90min", "1.5 h" or "1h30min" into seconds.
/// The units are s, min and h.
[[nodiscard]] std::optional<double> parse_duration(std::string_view text);

/// Formats a duration as "45 s", "12 min 05 s" or "3 h 20 min".
[[nodiscard]] std::string duration_text(double seconds);

}  // namespace inkfield
