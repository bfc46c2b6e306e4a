#include "core/text.h"

#include <fmt/ranges.h>
#include <utf8proc.h>
#include <xxhash.h>

#include <algorithm>
#include <array>

namespace inkfield {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string one_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    utf8proc_int32_t code = -1;
    const auto size = static_cast<std::size_t>(std::max<utf8proc_ssize_t>(
        1, utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text.front()),
                            std::ssize(text), &code)));
    line += code < 0x20 || code == 0x7f || code == 0xfffe || code == 0xffff ? " "
                                                                            : text.substr(0, size);
    text.remove_prefix(size);
  }
  return line;
}

std::u32string code_points_of(std::string_view text) {
  std::u32string all;
  for (utf8proc_int32_t code = 0; !text.empty(); all += static_cast<char32_t>(code)) {
    text.remove_prefix(static_cast<std::size_t>(utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(&text.front()), std::ssize(text), &code)));
  }
  return all;
}

std::string utf8_of(std::u32string_view code_points) {
  std::string text;
  for (const char32_t code : code_points) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(
        bytes.begin(),
        bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data()));
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    if (end > start) parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::size_t end = std::min(text.find_first_of(separators), text.size());
  const std::string_view taken = trimmed(text.substr(0, end));
  text.remove_prefix(std::min(end + 1, text.size()));
  return taken;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string hash_of(std::string_view bytes) {
  return fmt::format("{:016x}", XXH64(bytes.data(), bytes.size(), 0));
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
  return fmt::format("{}", fmt::join(words, separator));
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view harmless =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@";
  if (!text.empty() && text.find_first_not_of(harmless) == std::string_view::npos)
    return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return word + "'";
}

std::size_t index_of(std::string_view word, std::span<const std::string> words) {
  return static_cast<std::size_t>(std::ranges::find(words, word) - words.begin());
}

bool is_among(std::string_view word, std::span<const std::string> words) {
  return index_of(word, words) < words.size();
}

}  // namespace inkfield
