#include "board/virtual_board.h"

#include <chrono>
#include <thread>
#include <utility>

namespace inkfield::virtual_ebb {

VirtualBoard::VirtualBoard(const std::string& version, std::filesystem::path link)
    : ebb(version), terminal_(std::move(link)) {}

void VirtualBoard::plug_in() {
  cable = Cable::sound;
  terminal_.plug_in();
}

void VirtualBoard::take(char c) {
  if (cable == Cable::deaf_and_mute || cable == Cable::pulled) return;
  if (c != '\r' && c != '\n') {
    fragment += c;
    return;
  }
  if (fragment.empty()) return;
  const std::int64_t before = ebb.mechanism.clock;
  const std::string reply = ebb.answer(std::exchange(fragment, {}));
  std::this_thread::sleep_for(std::chrono::duration<double>(
      pace * static_cast<double>(ebb.mechanism.clock - before) / ticks_a_second));
  if (cable == Cable::sound) terminal_.write(reply);
}

void VirtualBoard::serve(const std::atomic<bool>& is_over) {
  for (;;) {
    if (cable == Cable::pulled) {
      terminal_.unplug();
      fragment.clear();
    }
    const bool was_over = is_over;
    const std::string bytes = terminal_.read(5);
    if (bytes.empty() && was_over) return terminal_.release();
    for (const char c : bytes) take(c);
  }
}

}  // namespace inkfield::virtual_ebb
