#include "machine/gcode_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace inkfield {

bool GcodeLine::has(char letter, double value) const {
  return std::ranges::count(words, GcodeWord{letter, value}) > 0;
}

std::optional<double> GcodeLine::value_of(char letter) const {
  const auto word = std::ranges::find(words, letter, &GcodeWord::letter);
  return word == words.end() ? std::nullopt : std::optional(word->value);
}

GcodeLine parse_gcode_line(std::string_view text) {
  std::string code;
  while (!text.empty() && text.front() != ';') {
    if (text.front() == '(') {
      take_until(text, ")");
      continue;
    }
    if (text.front() != ' ' && text.front() != '\t') code += text.front();
    text.remove_prefix(1);
  }
  code = lower_case(code);
  GcodeLine line;
  for (std::string_view rest = code; !rest.empty() && line.is_whole;) {
    const char letter = rest.front();
    rest.remove_prefix(rest.substr(1).starts_with('+') ? 2 : 1);
    const auto value = take_number<double>(rest, std::chars_format::fixed);
    line.is_whole = letter >= 'a' && letter <= 'z' && value && std::isfinite(*value);
    if (line.is_whole)
      line.words.push_back({static_cast<char>(letter - 'a' + 'A'), value.value_or(0)});
  }
  return line;
}

std::vector<GcodeLine> parse_gcode_lines(const std::vector<std::string>& lines) {
  std::vector<GcodeLine> parsed;
  const std::string all = joined(lines, "\n");
  for (const std::string_view text : split(all, "\r\n")) {
    GcodeLine line = parse_gcode_line(text);
    if (!line.words.empty() || !line.is_whole) parsed.push_back(std::move(line));
  }
  return parsed;
}

std::string gcode_number(double value) {
  std::string text = fmt::format("{:.3f}", value);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string to_text(const GcodeLine& line) {
  std::vector<std::string> words;
  words.reserve(line.words.size());
  for (const auto& [letter, value] : line.words) words.push_back(letter + gcode_number(value));
  return joined(words, " ");
}

}  // namespace inkfield
