#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "core/text.h"

namespace inkfield {

/// Removes the next word from a text, with the blanks before it. It is empty at the end.
inline std::string_view take_word(std::string_view& text) {
  const auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  const auto start = std::ranges::find_if_not(text, is_blank);  // NOLINT(*-qualified-auto)
  const std::string_view word(start, std::find_if(start, text.end(), is_blank));
  text = {word.end(), text.end()};
  return word;
}

/// It may have a plus sign, and a comma for its point, as programs write it in many countries.
inline std::optional<double> decimal_in(std::string_view word) {
  word.remove_prefix(word.starts_with('+') ? 1 : 0);
  if (const std::optional<double> number = number_in<double>(word)) return number;
  std::string pointed(word);
  std::ranges::replace(pointed, ',', '.');
  return number_in<double>(pointed);
}

/// The line, from 1, on which a part of a text starts.
inline std::ptrdiff_t line_of(std::string_view part, std::string_view text) {
  return 1 + std::count(text.begin(), part.begin(), '\n');
}

}  // namespace inkfield
