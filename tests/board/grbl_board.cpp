#include "board/grbl_board.h"

#include <chrono>
#include <thread>
#include <utility>

namespace inkfield::virtual_grbl {

void Board::restart_and_lose(std::string& bytes) {
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  bytes.clear();
  grbl.boot();
}

void Board::advance_up_to_event(double seconds) {
  grbl.advance(event ? std::min(seconds, event_seconds - grbl.seconds + 1e-6) : seconds);
}

bool Board::fires_event() {
  if (!event || grbl.seconds < event_seconds) return false;
  std::exchange(event, {})();
  return true;
}

namespace {

bool may_hurry(const auto& grbl, bool is_over) {
  return grbl.is_busy() && (is_over || grbl.is_waiting_for_motion());
}

}  // namespace

void Board::serve(const std::atomic<bool>& is_over) {
  bool will_restart = restarts_when_opened;
  bool will_greet = greets_when_opened;
  const auto take = [&](std::string& bytes) {
    if (std::exchange(will_restart, false)) restart_and_lose(bytes);
    for (const char byte : bytes) grbl.receive(byte);
    if (!bytes.empty() && std::exchange(will_greet, false)) grbl.say(grbl.banner);
  };
  int slow_turns = 0;
  const auto slow_step = [&] { return 0.002 / (slow_turns-- > 0 ? 1 : pace); };
  grbl.output.clear();
  for (;;) {
    const bool was_over = is_over;
    const bool is_slow = !was_over && std::max<double>(slow_turns, pace) > 0;
    const bool hurries = !is_slow && may_hurry(grbl, was_over);
    std::string bytes = terminal.read(hurries ? 0 : 2);
    if (was_over && bytes.empty() && !grbl.is_busy()) return terminal.release();
    if (!bytes.empty()) take(bytes);
    const double step_seconds = is_slow ? slow_step() : infinity;
    advance_up_to_event(bytes.empty() ? step_seconds : 0);
    terminal.write(std::exchange(grbl.output, {}));
    if (fires_event()) slow_turns = 50;
  }
}

}  // namespace inkfield::virtual_grbl
