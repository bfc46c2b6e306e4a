// What the person at a GRBL machine is told of its mishaps and its settings.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "machine/gcode_machine.h"
#include "plotter/grbl/board.h"

namespace inkfield {

constexpr std::string_view reset_message =
    "the board was reset or lost its power, and no longer knows its place. The pen may be on the "
    "paper";
constexpr std::string_view sleep_message =
    "the board has gone to sleep, with its motors off. The pen may be on the paper";

[[nodiscard]] std::string silence_message(std::string_view port);
[[nodiscard]] GrblLineFault refusal_of(int number, std::string_view line);
[[nodiscard]] std::string alarm_message(int number);
[[nodiscard]] std::string homing_message(std::string_view fault, int number);

/// The keys of [gcode] that describe the board's limits, as lines of TOML.
[[nodiscard]] std::vector<std::string> limits_as_keys(const GrblBoard& board);

/// Throws if laser mode would keep a lift from working.
void check_laser_mode(const GrblBoard& board, const GcodeMachine& machine);

[[nodiscard]] std::vector<std::string> settings_warnings(const GrblBoard& board,
                                                         const GcodeMachine& machine);

}  // namespace inkfield
