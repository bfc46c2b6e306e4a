#pragma once

#include <optional>
#include <string>

#include "plotter/ebb/board.h"

namespace inkfield {

struct MachineStatus {
  std::string port;
  Firmware firmware;
  double supply_volts = 0;
  bool has_motor_power = false;
  Motors motors = Motors::off;
  bool is_pen_up = false;
  std::optional<Point> place;  // mm from home, if the counters can tell
};

/// Changes nothing on the board.
[[nodiscard]] MachineStatus status_of(Board& board, const std::string& port);

[[nodiscard]] std::string to_table(const MachineStatus& status);

}  // namespace inkfield
