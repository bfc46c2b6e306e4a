#include "machine/gcode_machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/error.h"
#include "core/text.h"

namespace inkfield {
namespace {

/// The lifts and feeds of its maker's software. A larger Z is lower.
GcodeMachine idraw_machine() {
  return {.pen_up = parse_gcode_lines({"G1 Z0.5 F5000"}),
          .pen_down = parse_gcode_lines({"G1 Z5 F5000"}),
          .feed = 2000,
          .travel_feed = 8000,
          .top_feed = 11000,
          .top_z_feed = 11000,
          .acceleration = 2000,
          .steps_per_mm = 100};
}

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

/// A motor would press a pen through the paper, so no height takes it below `pen_down`.
void lighten(GcodeMachine& machine, double share_of_lift) {
  const char letter = height_letter(machine);
  const double down = last_value(machine.pen_down, letter).value_or(0);
  const double up = last_value(machine.pen_up, letter).value_or(0);
  if (!(share_of_lift > 0)) return;
  for (GcodeLine& line : machine.pen_down) {
    std::ranges::replace(line.words, GcodeWord{letter, down},
                         GcodeWord{letter, std::lerp(down, up, std::min(share_of_lift, 1.0))});
  }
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

GcodeMachine gcode_machine(const PlotterSettings& settings, const Pen& pen) {
  const GcodeSettings& given = settings.gcode;
  // Every stored recipe spells these out, so on an iDraw they do not count as the user's word.
  const GcodeSettings stock;
  const bool is_idraw = settings.model != Model::grbl;
  GcodeMachine machine = is_idraw ? idraw_machine() : GcodeMachine{};
  if (!is_idraw || given.pen_up != stock.pen_up)
    machine.pen_up = parse_gcode_lines(lines_of(given.pen_up));
  if (!is_idraw || given.pen_down != stock.pen_down)
    machine.pen_down = parse_gcode_lines(lines_of(given.pen_down));
  if (!is_idraw || given.feed != stock.feed) machine.feed = given.feed;
  if (given.travel_feed && is_idraw) machine.travel_feed = given.travel_feed;
  if (given.travel_feed && !is_idraw) machine.top_feed = *given.travel_feed;
  machine.top_z_feed = given.z_feed.value_or(machine.top_z_feed);
  machine.acceleration = given.acceleration.value_or(machine.acceleration);
  machine.z_acceleration = given.z_acceleration.value_or(machine.acceleration);
  machine.junction_deviation = given.junction_deviation.value_or(machine.junction_deviation);
  if (pen.codes.speed) machine.feed = std::round(*pen.codes.speed * feed_of_unit_speed);
  if (pen.codes.height)
    lighten(machine,
            (*pen.codes.height - settings.height) / (settings.up_height - settings.height));
  return machine;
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

std::vector<std::string> gcode_machine_warnings(const Drawing& drawing,
                                                const PlotterSettings& settings) {
  std::vector<std::string> warnings;
  if (!speaks_grbl(settings.model)) return warnings;
  if (settings.speed != PlotterSettings{}.speed)
    warnings.emplace_back("plotter.speed is an AxiDraw's; this machine draws at gcode.feed");
  const auto has_height = [](const Layer& layer) { return layer.pen.codes.height.has_value(); };
  if (!has_heights(gcode_machine(settings)) && std::ranges::any_of(drawing.layers, has_height)) {
    warnings.emplace_back(
        "the pens' heights are ignored, unless gcode.pen_up and pen_down both give a Z or both an "
        "S");
  }
  return warnings;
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
