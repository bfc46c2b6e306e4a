#include "migrations/journal_1/first_numbers.h"

#include <fmt/format.h>

#include <cstdint>
#include <limits>

#include "core/text.h"

namespace inkfield {
namespace {

double power_of_ten(int exponent) {
  return number_in<double>(fmt::format("1e{}", exponent)).value_or(1);
}

/// The digits that fit in 64 bits, as a double, scaled by a power of ten.
double rounded_twice(std::string_view digits, std::string_view exponent) {
  exponent.remove_prefix(std::min(exponent.find_first_not_of("eE+"), exponent.size()));
  int power = number_in<int>(exponent).value_or(0);
  std::uint64_t whole = 0;
  bool is_fraction = false;
  for (const char c : digits) {
    const auto digit = static_cast<std::uint64_t>(c - '0');
    if (c == '.') {
      is_fraction = true;
    } else if (whole > (std::numeric_limits<std::uint64_t>::max() - digit) / 10) {
      break;
    } else {
      whole = 10 * whole + digit;
      power -= is_fraction ? 1 : 0;
    }
  }
  const auto number = static_cast<double>(whole);
  return power < 0 ? number / power_of_ten(-power) : number * power_of_ten(power);
}

}  // namespace

std::string as_first_read(std::string_view text, bool needs_separators) {
  std::string respelled;
  bool follows_a_number = false;
  while (!text.empty()) {
    const bool has_sign = text.front() == '-' || text.front() == '+';
    std::string_view rest = text.substr(has_sign ? 1 : 0);
    const std::string_view start = rest;
    const std::optional<double> exact =
        rest.find_first_of(".0123456789") == 0 ? take_number<double>(rest) : std::nullopt;
    if (!exact) {
      respelled += text.front();
      text.remove_prefix(1);
      follows_a_number = false;
      continue;
    }
    const std::string_view number = start.substr(0, start.size() - rest.size());
    const std::string_view digits = number.substr(0, number.find_first_of("eE"));
    if (digits.ends_with('.') || (follows_a_number && needs_separators)) return respelled + "!";
    const double first = rounded_twice(digits, number.substr(digits.size()));
    respelled += text.substr(0, has_sign ? 1 : 0);
    respelled += first == *exact ? std::string(number) : fmt::format("{:.17e}", first);
    text = rest;
    follows_a_number = true;
  }
  return respelled;
}

}  // namespace inkfield
