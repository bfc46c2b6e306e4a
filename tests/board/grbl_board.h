#pragma once

#include <atomic>
#include <functional>

#include "board/grbl_firmware.h"
#include "board/terminal.h"

namespace inkfield::virtual_grbl {

/// A GRBL board on a pseudo-terminal. Its clock runs as fast as the host can feed it.
struct Board {
  explicit Board(std::filesystem::path link) : terminal(std::move(link)) {}

  /// Answers until `is_over`, and then carries out all that it was sent.
  void serve(const std::atomic<bool>& is_over);
  void restart_and_lose(std::string& bytes);
  void advance_up_to_event(double seconds);
  bool fires_event();

  Grbl grbl;
  Terminal terminal;
  bool restarts_when_opened = false;
  bool greets_when_opened = false;  // with its banner, a moment after its first reply
  double pace = 0;                  // real seconds for each of the board's

  /// Happens once, at that time on the board's clock, which then runs in real time for a moment.
  std::function<void()> event;
  double event_seconds = 0;
};

}  // namespace inkfield::virtual_grbl
