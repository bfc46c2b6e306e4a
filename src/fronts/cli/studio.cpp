#include <chrono>
#include <thread>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/keyboard.h"
#include "cli/qr_code.h"
#include "core/system.h"
#include "studio/server.h"

namespace inkfield {

void run(const StudioCommand& command) {
  catch_stop_signals();
  const StudioServer server({command.source, command.port, command.machine, command.listen});
  print_result(server.address() + "\n");
  if (!command.listen.empty()) {
    print_note(qr_code(server.address()));
    print_note(
        "The link is not encrypted. Whoever has that address, or can listen on this network, can "
        "change this folder and drive the plotter.");
  } else if (!command.no_open && spawn_on(-1, {browser_opener(), server.address()}) == 0) {
    print_note("no browser could be opened; open that address in one");
  }
  print_note("Ctrl-C closes the studio, and pauses any plot");
  while (!is_stop_asked()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

}  // namespace inkfield
