#include "board/virtual_board.h"

#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <sys/ioctl.h>
#include <array>
#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <utility>

namespace inkfield::virtual_ebb {

VirtualBoard::VirtualBoard(const std::string& version, std::filesystem::path link)
    : ebb(version), link_(std::move(link)) {
  plug_in();
}

VirtualBoard::~VirtualBoard() { unplug(); }

void VirtualBoard::plug_in() {
  cable = Cable::sound;
  if (board_side_ >= 0) return;
  board_side_ = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (board_side_ < 0 || grantpt(board_side_) != 0 || unlockpt(board_side_) != 0)
    throw std::runtime_error("no pseudo-terminal");
  const std::string device = ptsname(board_side_);
  host_side_ = open(device.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC);
  std::filesystem::create_symlink(device, link_);
}

bool VirtualBoard::is_exclusive() const {
  int flag = 0;
  ioctl(host_side_, TIOCGEXCL, &flag);
  return flag != 0;
}

void VirtualBoard::unplug() {
  if (board_side_ < 0) return;
  close(std::exchange(host_side_, -1));
  close(std::exchange(board_side_, -1));
  std::error_code ignored;
  std::filesystem::remove(link_, ignored);
  fragment.clear();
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
  if (cable == Cable::sound && write(board_side_, reply.data(), reply.size()) < 0)
    throw std::runtime_error("cannot reply");
}

void VirtualBoard::serve(const std::atomic<bool>& is_over) {
  std::array<char, 256> block{};
  for (;;) {
    if (cable == Cable::pulled) unplug();
    const bool was_over = is_over;
    pollfd input{board_side_, POLLIN, 0};
    if (poll(&input, 1, 5) <= 0) {
      if (!was_over) continue;
      ioctl(host_side_, TIOCNXCL);  // as a real port does when its last user closes it
      return;
    }
    const ssize_t count = read(board_side_, block.data(), block.size());
    for (ssize_t i = 0; i < count; ++i) take(block.at(static_cast<std::size_t>(i)));
  }
}

}  // namespace inkfield::virtual_ebb
