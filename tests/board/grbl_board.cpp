#include "board/grbl_board.h"

#include <chrono>
#include <thread>
#include <utility>

namespace inkfield::virtual_grbl {

void Board::serve(const std::atomic<bool>& is_over) {
  using namespace std::chrono_literals;
  bool will_restart = restarts_when_opened;
  int slow_turns = 0;
  grbl.output.clear();
  for (;;) {
    const bool was_over = is_over;
    const bool is_slow = !was_over && (slow_turns > 0 || pace > 0);
    const bool hurries = !is_slow && grbl.is_busy() && (was_over || grbl.is_waiting_for_motion());
    std::string bytes = terminal.read(hurries ? 0 : 2);
    if (was_over && bytes.empty() && !grbl.is_busy()) return terminal.release();
    if (!bytes.empty() && std::exchange(will_restart, false)) {
      std::this_thread::sleep_for(100ms);
      bytes.clear();
      grbl.boot();
    }
    for (const char byte : bytes) grbl.receive(byte);
    double step_seconds = is_slow ? 0.002 / (slow_turns-- > 0 ? 1 : pace) : infinity;
    if (!bytes.empty()) step_seconds = 0;
    grbl.advance(event ? std::min(step_seconds, event_seconds - grbl.seconds + 1e-6)
                       : step_seconds);
    terminal.write(std::exchange(grbl.output, {}));
    if (event && grbl.seconds >= event_seconds) {
      std::exchange(event, {})();
      slow_turns = 50;
    }
  }
}

}  // namespace inkfield::virtual_grbl
