#include "machine/gcode_machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/error.h"
#include "core/text.h"

namespace inkfield {
namespace {

constexpr double lowest_raised_z = 0.1;

std::optional<double> last_value(const std::vector<GcodeLine>& lines, char letter) {
  std::optional<double> last;
  for (const GcodeLine& line : lines) {
    if (line.value_of(letter)) last = line.value_of(letter);
  }
  return last;
}

char height_letter(const GcodeMachine& machine) {
  for (const char letter : {'Z', 'S'}) {
    if (last_value(machine.pen_up, letter) && last_value(machine.pen_down, letter)) return letter;
  }
  return 0;
}

bool is_fit_for_a_lift(const GcodeWord& word) {
  static const std::set<double> harmless_g{0, 1, 4, 17, 21, 90, 94};
  static const std::set<double> stopping_m{0, 1, 2, 30};
  if (word.letter == 'G') return harmless_g.contains(word.value);
  if (word.letter == 'M') return !stopping_m.contains(word.value);
  return word.letter != 'X' && word.letter != 'Y' && word.letter != 'T';
}

std::string place_words(Point p) {
  return fmt::format("X{} Y{}", gcode_number(p.x), gcode_number(p.y));
}

}  // namespace

void lighten(GcodeMachine& machine, double share_of_lift) {
  const char letter = height_letter(machine);
  const double down = last_value(machine.pen_down, letter).value_or(0);
  const double up = last_value(machine.pen_up, letter).value_or(0);
  if (!(share_of_lift > 0)) return;
  double height = std::lerp(down, up, std::min(share_of_lift, 1.0));
  if (limits_heights(machine)) height = std::min(height, std::max(down, lowest_raised_z / 2));
  for (GcodeLine& line : machine.pen_down)
    std::ranges::replace(line.words, GcodeWord{letter, down}, GcodeWord{letter, height});
}

std::optional<double> z_of(const std::vector<GcodeLine>& lift) { return last_value(lift, 'Z'); }

bool limits_heights(const GcodeMachine& machine) {
  return !machine.is_lift_gradual && z_of(machine.pen_down).value_or(infinity) < lowest_raised_z &&
         z_of(machine.pen_up).value_or(0) >= lowest_raised_z;
}

bool has_heights(const GcodeMachine& machine) { return height_letter(machine) != 0; }

std::optional<double> z_drop_mm(const GcodeMachine& machine) {
  const auto up = last_value(machine.pen_up, 'Z');
  const auto down = last_value(machine.pen_down, 'Z');
  return up && down ? std::optional(std::abs(*up - *down)) : std::nullopt;
}

bool starts_spindle(const std::vector<GcodeLine>& lines) {
  return std::ranges::any_of(lines, &GcodeLine::starts_spindle);
}

void check_lifts(const GcodeMachine& machine) {
  for (const auto& [key, lines] :
       {std::pair{"gcode.pen_up", machine.pen_up}, {"gcode.pen_down", machine.pen_down}}) {
    if (lines.empty()) throw InputError({.key = key}, fmt::format("{} has only a comment", key));
    for (const GcodeLine& line : lines) {
      const auto unfit = std::ranges::find_if_not(line.words, is_fit_for_a_lift);
      if (line.is_whole && unfit == line.words.end()) continue;
      throw InputError(
          {.key = key},
          fmt::format(
              "{} has {}; a lift may move Z to an absolute height, switch an output, and wait", key,
              line.is_whole ? to_text({{*unfit}}) : "a line that is not plain G-code"));
    }
  }
  if (std::ranges::equal(machine.pen_up, machine.pen_down, {}, &GcodeLine::words,
                         &GcodeLine::words))
    throw InputError("the pen would never lift, since gcode.pen_up is gcode.pen_down");
}

std::string modes_line(const GcodeMachine& machine) {
  return "G21 G90 G94 G17 F" + gcode_number(machine.feed);
}

std::string travel_line(const GcodeMachine& machine, Point to) {
  return machine.travel_feed
             ? fmt::format("G1 {} F{}", place_words(to), gcode_number(*machine.travel_feed))
             : "G0 " + place_words(to);
}

std::string drawing_line(const GcodeMachine& machine, Point to, bool is_first) {
  return "G1 " + place_words(to) + (is_first ? " F" + gcode_number(machine.feed) : "");
}

}  // namespace inkfield
