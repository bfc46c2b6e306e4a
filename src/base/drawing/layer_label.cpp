#include "drawing/layer_label.h"

#include <fmt/format.h>

#include "core/text.h"

namespace inkfield {
namespace {

bool starts_with_digit(std::string_view text) {
  return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

}  // namespace

LayerLabel parse_label(std::string_view label) {
  LayerLabel parsed;
  parsed.codes.pause = label.starts_with('!');
  if (parsed.codes.pause) label.remove_prefix(1);
  if (std::string_view rest = label; starts_with_digit(rest)) {
    if (const auto number = take_number<int>(rest)) {
      parsed.number = number;
      label = rest;
    }
  }
  while (label.size() > 2 && starts_with_digit(label.substr(2))) {
    const std::string code = lower_case(label.substr(0, 2));
    // A NextDraw's +m and +g choose its own driver's handling and order.
    if (!is_among(code, std::vector<std::string>{"+h", "+s", "+d", "+m", "+g"})) break;
    label.remove_prefix(2);
    const int value = take_number<int>(label).value_or(-1);
    if (code == "+h" && value >= 0 && value <= 100) parsed.codes.height = value;
    if (code == "+s" && value >= 1 && value <= 110) parsed.codes.speed = value;
    if (code == "+d" && value >= 0 && value <= longest_layer_delay_ms) parsed.codes.delay = value;
  }
  parsed.text = label;
  return parsed;
}

bool has_pen_number(const LayerLabel& label) {
  if (!label.number || !(label.text.empty() || label.text.front() == ' ')) return false;
  const auto words = split(label.text, " ");
  return words.empty() || !is_among(words.front(), std::vector<std::string>{"mm", "pt", "B", "H"});
}

std::string to_text(const LayerLabel& label) {
  std::string front = label.codes.pause ? "!" : "";
  if (label.number) front += std::to_string(*label.number);
  if (label.codes.height) front += fmt::format("+H{}", *label.codes.height);
  if (label.codes.speed) front += fmt::format("+S{}", *label.codes.speed);
  if (label.codes.delay > 0) front += fmt::format("+D{}", label.codes.delay);
  // The text must not pass for a number or a code. What followed a number is neither, and a gap
  // there would make a pen's number of the 2 in "2B pencil".
  const bool needs_gap = !label.number && !label.text.empty() && label.text.front() != ' ';
  return front + (needs_gap && (!front.empty() || label.text.front() == '%') ? " " : "") +
         label.text;
}

std::string name_in_label(const std::string& label) {
  const LayerLabel parsed = parse_label(label);
  const bool stands_apart =
      parsed.text.starts_with(' ') || (!parsed.number && !parsed.text.empty());
  return stands_apart ? std::string(trimmed(parsed.text)) : label;
}

}  // namespace inkfield
