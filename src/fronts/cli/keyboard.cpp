#include "cli/keyboard.h"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace inkfield {
namespace {

std::atomic<bool> stop_asked = false;

extern "C" void ask_for_stop(int /*signal*/) { stop_asked = true; }

}  // namespace

void catch_stop_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGQUIT, SIGTSTP}) std::signal(number, ask_for_stop);
  // Under nohup, a plot is meant to outlive its terminal.
  if (std::signal(SIGHUP, ask_for_stop) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGTTOU, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // from a journal that outgrows a limit on files' size
}

bool is_stop_asked() { return stop_asked; }

Answer await_enter(std::string& line) {
  tcflush(STDIN_FILENO, TCIFLUSH);
  while (!stop_asked) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, 100) <= 0) continue;
    char typed = 0;
    if (read(STDIN_FILENO, &typed, 1) <= 0) return Answer::no_keyboard;
    if (typed == '\n') return Answer::enter;
    line += typed;
  }
  return Answer::stop;
}

}  // namespace inkfield
