#include "cli/connection.h"

#include "cli/console.h"
#include "cli/keyboard.h"
#include "core/error.h"
#include "plotter/discovery.h"

namespace inkfield {

Board connect(const Options& options) {
  catch_stop_signals();
  return Board(choose_port(options.port, find_boards()));
}

void take_bearings_unasked(const Options& options, const Carriage& carriage) {
  if (carriage.bearings() == Bearings::lost) {
    throw RunError(
        "the board no longer knows where the carriage is, and its motors are now off; slide the "
        "carriage home, and run this again");
  }
  if (carriage.bearings() == Bearings::motors_off && !options.quiet)
    print_note("the motors were off, so the carriage is taken to be at home");
}

}  // namespace inkfield
