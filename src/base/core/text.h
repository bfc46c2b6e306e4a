#pragma once

#include <charconv>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

/// Converts only ASCII letters to lower case, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// Copies `text` with a space in place of each control character, of U+FFFE and U+FFFF (which XML
/// cannot hold), and of each byte that is not UTF-8.
[[nodiscard]] std::string one_line(std::string_view text);
/// Converts from and to UTF-8. `text` must be valid.
[[nodiscard]] std::u32string code_points_of(std::string_view text);
[[nodiscard]] std::string utf8_of(std::u32string_view code_points);
[[nodiscard]] std::string joined(std::span<const std::string> words, std::string_view separator);

/// Splits `text` at any of `separators`, and drops the empty parts.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text,
                                                  std::string_view separators);

/// Returns the text before the first of `separators`, trimmed, and removes it and the separator
/// from `text`.
std::string_view take_until(std::string_view& text, std::string_view separators);

/// Parses the number that `text` starts with, and removes it from `text`. A number too large for
/// `T` is removed too, but gives nullopt.
template <class T>
[[nodiscard]] std::optional<T> take_number(std::string_view& text, auto... base) {
  T number{};
  const char* const end = std::to_address(text.end());
  const auto [rest, error] = std::from_chars(std::to_address(text.begin()), end, number, base...);
  text = {rest, end};
  return error == std::errc{} ? std::optional(number) : std::nullopt;
}

/// Parses the whole of `text` as a number, ignoring blanks at its ends.
template <class T>
[[nodiscard]] std::optional<T> number_in(std::string_view text) {
  text = trimmed(text);
  const std::optional<T> number = take_number<T>(text);
  return text.empty() ? number : std::nullopt;
}

/// A count with its noun: "1 drawing", "2 drawings".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// The XXH64 hash of `bytes`, as sixteen hex digits.
[[nodiscard]] std::string hash_of(std::string_view bytes);

/// Quotes `text`, if need be, so that a shell reads it as one word.
[[nodiscard]] std::string shell_word(std::string_view text);

/// The index of `word` in `words`, or `words.size()` if it is not there.
[[nodiscard]] std::size_t index_of(std::string_view word, std::span<const std::string> words);
[[nodiscard]] bool is_among(std::string_view word, std::span<const std::string> words);

/// The `name` of each item.
[[nodiscard]] std::vector<std::string> names_in(const auto& items) {
  std::vector<std::string> all;
  all.reserve(std::size(items));
  for (const auto& item : items) all.emplace_back(item.name);
  return all;
}

}  // namespace inkfield
