#pragma once

#include <charconv>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

/// ASCII only, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// With a space for each control character, for the two others that XML cannot hold, and for each
/// byte that is not UTF-8.
[[nodiscard]] std::string one_line(std::string_view text);
[[nodiscard]] std::string joined(std::span<const std::string> words, std::string_view separator);

/// The parts between any of `separators`, less the empty ones.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text,
                                                  std::string_view separators);

/// The text before the first of `separators`, trimmed. It and the separator are taken off.
std::string_view take_until(std::string_view& text, std::string_view separators);

/// Takes the number that `text` starts with off it. One too large for `T` is taken too, as none.
template <class T>
[[nodiscard]] std::optional<T> take_number(std::string_view& text, auto... base) {
  T number{};
  const char* const end = std::to_address(text.end());
  const auto [rest, error] = std::from_chars(std::to_address(text.begin()), end, number, base...);
  text = {rest, end};
  return error == std::errc{} ? std::optional(number) : std::nullopt;
}

/// The number that is all of `text`, blanks aside.
template <class T>
[[nodiscard]] std::optional<T> number_in(std::string_view text) {
  text = trimmed(text);
  const std::optional<T> number = take_number<T>(text);
  return text.empty() ? number : std::nullopt;
}

/// "1 drawing", "2 drawings"
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// Sixteen hex digits.
[[nodiscard]] std::string hash_of(std::string_view bytes);

/// As one word of a shell command.
[[nodiscard]] std::string shell_word(std::string_view text);

/// The place of `word` among `words`, or their number if it is not there.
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
