#include "core/units.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "core/text.h"

namespace inkfield {

std::optional<double> parse_length(std::string_view text) {
  constexpr auto units = std::to_array<std::pair<std::string_view, double>>({
      {"mm", 1},
      {"cm", 10},
      {"m", 1000},
      {"in", mm_per_inch},
      {"pt", mm_per_inch / 72},
      {"pc", mm_per_inch / 6},
      {"px", mm_per_inch / 96},
  });
  text = trimmed(text);
  const auto number = take_number<double>(text);
  for (const std::string_view no_break_space : {"\u00a0", "\u202f"}) {
    if (text.starts_with(no_break_space)) text.remove_prefix(no_break_space.size());
  }
  const std::string unit = lower_case(trimmed(text));
  for (const auto& [name, mm] : units) {
    if (number && unit == name) return *number * mm;
  }
  return std::nullopt;
}

std::optional<double> parse_duration(std::string_view text) {
  const std::string lower = lower_case(text);
  double seconds = 0;
  text = trimmed(lower);
  do {
    const auto number = take_number<double>(text);
    if (!number) return std::nullopt;
    text = trimmed(text);
    const std::string_view unit = text.substr(0, text.find_first_of(" 0123456789"));
    if (unit != "s" && unit != "min" && unit != "h") return std::nullopt;
    seconds += *number * (unit == "s" ? 1 : 60) * (unit == "h" ? 60 : 1);
    text = trimmed(text.substr(unit.size()));
  } while (!text.empty());
  return seconds;
}

std::string duration_text(double seconds) {
  const long long whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  const long long minutes = (whole + 30) / 60;
  return fmt::format("{} h {:02} min", minutes / 60, minutes % 60);
}

}  // namespace inkfield
