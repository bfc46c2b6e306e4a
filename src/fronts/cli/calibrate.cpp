#include "app/calibrate.h"

#include "cli/commands.h"
#include "cli/console.h"

namespace inkfield {

void run(const CalibrateCommand& command) {
  const WrittenFiles written =
      write_test_page({command.sheet, request_of(command.source), command.pen, command.output});
  print_warnings(written.warnings);
  print_notes(written.notes);
  print_outcome(command.printing, written.paths, {});
}

}  // namespace inkfield
