#include "plotter/grbl/messages.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace inkfield {
namespace {

struct LimitKey {
  const char* key;
  int setting;
  double GcodeMachine::* limit;
};

constexpr auto limit_keys = std::to_array<LimitKey>({
    {"travel_feed", 110, &GcodeMachine::top_feed},
    {"z_feed", 112, &GcodeMachine::top_z_feed},
    {"acceleration", 120, &GcodeMachine::acceleration},
    {"z_acceleration", 122, &GcodeMachine::z_acceleration},
    {"junction_deviation", 11, &GcodeMachine::junction_deviation},
});

}  // namespace

std::string silence_message(std::string_view port) {
  return fmt::format("no GRBL board answers at {}; check its power, the port and plotter.model",
                     port);
}

GrblLineFault refusal_of(int number, std::string_view line) {
  const char* why = "if it is from gcode.pen_up or pen_down, correct that; or else check the cable";
  if (number == 9) why = "an alarm has locked the board";
  if (number == 8) why = "the board is busy; wait until it is still";
  GrblLineFault fault(fmt::format("the board refused \"{}\" with error {}: {}", line, number, why),
                      number == 9 ? Remedy::free_carriage : Remedy::none);
  fault.is_refusal = true;
  return fault;
}

std::string homing_message(std::string_view fault, int number) {
  return fmt::format(
      "the machine did not find its switches ({} {}); check them, or set plotter.homing = false "
      "and slide the carriage home",
      fault, number);
}

std::string alarm_message(int number) {
  const char* why = "see its manual";
  if (number == 1) why = "a limit switch was hit, so check the sheet's place and gcode.travel";
  if (number == 2)
    why = "a move lay beyond its soft limits ($20), so check the origin and gcode.axes";
  if (number == 3) why = "it was reset while it moved";
  return fmt::format("the board stopped with alarm {}: {}. The pen may be on the paper", number,
                     why);
}

std::vector<std::string> limits_as_keys(const GrblBoard& board) {
  std::vector<std::string> keys;
  for (const LimitKey& own : limit_keys) {
    if (const auto value = board.setting(own.setting))
      keys.push_back(fmt::format("{} = {:g}", own.key, *value));
  }
  return keys;
}

/// In laser mode the output is off whenever the last move was a G0.
void check_laser_mode(const GrblBoard& board, const GcodeMachine& machine) {
  if (board.setting(32).value_or(0) != 1) return;
  bool fails = std::ranges::any_of(machine.pen_up, [](const GcodeLine& line) {
    return line.starts_spindle() && !line.has('S', 0);
  });
  bool is_rapid = !machine.travel_feed;
  for (const GcodeLine& line : machine.pen_down) {
    is_rapid = line.has('G', 0) || (is_rapid && !line.has('G', 1));
    fails = fails || line.has('M', 4) || (line.has('M', 3) && is_rapid);
  }
  if (!fails) return;
  throw RunError(
      "the board is in laser mode ($32=1), in which your M3 or M4 would move the pen at the wrong "
      "time. Unplug any laser, which they would fire, and send $32=0 from your G-code sender");
}

std::vector<std::string> settings_warnings(const GrblBoard& board, const GcodeMachine& machine) {
  std::vector<std::string> warnings;
  if (board.setting(32) == 1) {
    const bool fires = starts_spindle(machine.pen_up) || starts_spindle(machine.pen_down);
    warnings.push_back(fmt::format(
        "the board is in laser mode ($32=1); {}",
        fires ? "unplug any laser, which your M3 would fire" : "your lifts fire no laser"));
  }
  if (board.setting(1) < 255 && board.setting(1))
    warnings.push_back(fmt::format("the motors go limp at rest ({}), so do not nudge the carriage",
                                   board.dialect() == GrblDialect::fluidnc ? "idle_ms" : "$1"));
  const auto differs = [&](const LimitKey& own) {
    const double ours = machine.*own.limit;
    const double its = board.setting(own.setting).value_or(ours);
    // A machine that travels by G1 never reaches its top speed.
    const bool is_unreached = own.setting == 110 && its >= machine.travel_feed.value_or(infinity);
    return std::abs(its - ours) > 0.02 * ours && !is_unreached;
  };
  if (std::ranges::any_of(limit_keys, differs))
    warnings.emplace_back(
        "the times shown are off, since the board has other limits than [gcode]; the machine's "
        "setup reads them for you");
  return warnings;
}

}  // namespace inkfield
