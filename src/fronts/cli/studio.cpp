#include <spawn.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <thread>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/keyboard.h"
#include "studio/server.h"

namespace inkfield {
namespace {

/// The browser gets a session of its own, so that Ctrl-C here does not close it.
void open_in_browser(std::string address) {
#ifdef __APPLE__
  std::string program = "open";
#else
  std::string program = "xdg-open";
#endif
  const std::array<char*, 3> arguments{program.data(), address.data(), nullptr};
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t child = 0;
  if (posix_spawnp(&child, program.c_str(), nullptr, &attributes, arguments.data(), environ) != 0)
    print_note("no browser could be opened; open that address in one");
  posix_spawnattr_destroy(&attributes);
}

}  // namespace

void run(const StudioCommand& command) {
  catch_stop_signals();
  const StudioServer server({command.source, command.port, command.machine});
  print_result(server.address() + "\n");
  if (!command.no_open) open_in_browser(server.address());
  print_note("Ctrl-C closes the studio, and pauses any plot");
  while (!is_stop_asked()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

}  // namespace inkfield
