// A line of G-code that a user wrote, as far as inkfield has to understand it.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

struct GcodeWord {
  char letter = 0;  // a capital
  double value = 0;
  bool operator==(const GcodeWord&) const = default;
};

struct GcodeLine {
  std::vector<GcodeWord> words;
  bool is_whole = true;  // false if it also has something that is neither a word nor a comment

  [[nodiscard]] bool has(char letter, double value) const;
  [[nodiscard]] std::optional<double> value_of(char letter) const;
  [[nodiscard]] bool starts_spindle() const { return has('M', 3) || has('M', 4); }
};

[[nodiscard]] GcodeLine parse_gcode_line(std::string_view text);
/// Those of `lines` that have more than a comment.
[[nodiscard]] std::vector<GcodeLine> parse_gcode_lines(const std::vector<std::string>& lines);

/// To three decimals at most.
[[nodiscard]] std::string gcode_number(double value);
[[nodiscard]] std::string to_text(const GcodeLine& line);

}  // namespace inkfield
