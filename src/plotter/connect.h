// Finds machines, and picks the Plotter that speaks to each.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "plotter/plotter.h"

namespace inkfield {

struct FoundBoard {
  std::string port;
  std::string nickname;  // may be empty
};

/// The machines that are plugged in. No port is opened.
[[nodiscard]] std::vector<FoundBoard> find_machines();

/// Whose servo and heights move the pen. A standard servo's commands cut the signal of a brushless
/// one, so for a machine that nobody has described the board's own are safer.
enum class LiftChoice : std::uint8_t {
  of_settings,
  of_board,
  of_board_in_mid_sheet,  // and of the settings at home, or with the motors off
};

struct Connection {
  std::string port;  // a path or a nickname; if empty, the only machine there is
  /// Asked before each move.
  std::function<bool()> wants_stop = [] { return false; };
};

/// Raises the pen, lets an earlier program's moves end, and finds out where the carriage is.
[[nodiscard]] std::unique_ptr<Plotter> connect(const Connection& connection,
                                               const PlotterSettings& settings,
                                               LiftChoice lift = LiftChoice::of_settings);

struct MachineStatus {
  std::string port;
  std::string firmware;
  double supply_volts = 0;
  bool has_motor_power = false;
  bool are_motors_on = false;
  bool is_pen_up = false;
  std::optional<Point> place;  // mm from home, if the machine can tell
};

/// Changes nothing on the machine.
[[nodiscard]] MachineStatus status_of(const Connection& connection);

}  // namespace inkfield
