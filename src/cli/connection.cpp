#include "cli/connection.h"

#include "cli/console.h"
#include "cli/keyboard.h"

#include "plotter/ebb/discovery.h"

namespace inkfield {

Board connect(const Options& options) {
  catch_stop_signals();
  return Board(choose_port(options.port, find_boards()));
}

void note_assumed_home(const Options& options, const Carriage& carriage) {
  if (!carriage.knows_place() && !options.quiet)
    print_note("the motors were off, so the carriage is taken to be at home");
}

}  // namespace inkfield
