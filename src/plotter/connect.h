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

/// Whose heights the pen is raised and lowered to.
enum class Heights : std::uint8_t {
  of_settings,
  kept_in_mid_sheet,  // those on the board, if the carriage is away from home; else as above
};

struct Connection {
  std::string port;  // a path or a nickname; if empty, the only machine there is
  /// Asked before each move.
  std::function<bool()> wants_stop = [] { return false; };
};

/// Raises the pen, lets an earlier program's moves end, and finds out where the carriage is.
[[nodiscard]] std::unique_ptr<Plotter> connect(const Connection& connection,
                                               const PlotterSettings& settings,
                                               Heights heights = Heights::of_settings);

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
