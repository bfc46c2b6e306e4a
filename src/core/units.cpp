#include "core/units.h"

#include <array>
#include <charconv>
#include <memory>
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
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(std::to_address(text.begin()), end, number);
  if (error != std::errc{}) return std::nullopt;
  const std::string unit = lower_case(trimmed({rest, end}));
  for (const auto& [name, mm] : units) {
    if (unit == name) return number * mm;
  }
  return std::nullopt;
}

}  // namespace inkfield
