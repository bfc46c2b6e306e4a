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

/// The AxiDraws that are plugged in. No port is opened.
[[nodiscard]] std::vector<FoundBoard> find_machines();

/// The computer's USB serial ports, whatever is behind them. None is opened.
[[nodiscard]] std::vector<std::string> find_serial_ports();

/// Whether `find_machines` would list such a machine.
[[nodiscard]] bool can_be_found(const MachineProfile& machine);

/// Whose servo and heights move the pen. A standard servo's commands cut the signal of a brushless
/// one, so for a machine that nobody has described the board's own are safer.
enum class LiftChoice : std::uint8_t {
  of_settings,
  of_board,
  of_board_in_mid_sheet,  // and of the settings at home, or with the motors off
};

struct Connection {
  std::string port;  // a path or a nickname; if empty, the saved one, or the only machine there is
  /// Asked before each move.
  std::function<bool()> wants_stop = [] { return false; };

  // These are for GRBL, which forgets its place when it restarts.
  std::optional<MachinePosition> position{};  // where the user says that the carriage is
  bool may_unlock = false;                    // at once, since no move but a lift will follow
  bool is_in_mid_sheet = false;
  Box reach{};  // of the moves to come, for a board with limits of its own

  /// False for a sheet that began from a home that was set by hand, which switches cannot find.
  bool may_home = true;
};

/// Raises the pen, lets an earlier program's moves end, and finds out where the carriage is.
[[nodiscard]] std::unique_ptr<Plotter> connect(Connection connection, const MachineProfile& machine,
                                               LiftChoice lift = LiftChoice::of_settings);

struct MachineStatus {
  std::string port;
  std::string firmware;
  double supply_volts = 0;
  bool has_motor_power = false;
  bool are_motors_on = false;
  bool is_pen_up = false;
  std::optional<Point> place;  // mm from home, if the machine can tell
  // A GRBL board has these, in place of the supply, the motors and the pen.
  std::string state{};
  std::vector<std::string> limits{};  // as keys of [gcode]
  Point travel{};                     // as its settings have it
  /// If it can home, the sign with which each axis leads away from its switch.
  std::optional<Point> way_from_switches{};
  double steps_per_mm = 0;  // of X
  double full_output = 0;   // the S of the spindle's widest pulses
};

/// Changes nothing on the machine.
[[nodiscard]] MachineStatus status_of(Connection connection, const MachineProfile& machine);

}  // namespace inkfield
