#include "board/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace inkfield {

Terminal::Terminal(std::filesystem::path link) : link_(std::move(link)) { plug_in(); }

Terminal::~Terminal() { unplug(); }

void Terminal::plug_in() {
  if (board_side_ >= 0) return;
  board_side_ = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (board_side_ < 0 || grantpt(board_side_) != 0 || unlockpt(board_side_) != 0)
    throw std::runtime_error("no pseudo-terminal");
  const std::string device = ptsname(board_side_);
  host_side_ = open(device.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC);
  std::filesystem::create_symlink(device, link_);
}

void Terminal::unplug() {
  if (board_side_ < 0) return;
  close(std::exchange(host_side_, -1));
  close(std::exchange(board_side_, -1));
  std::error_code ignored;
  std::filesystem::remove(link_, ignored);
}

std::string Terminal::read(int patience_ms) const {
  pollfd input{board_side_, POLLIN, 0};
  if (poll(&input, 1, patience_ms) <= 0) return "";
  std::array<char, 256> block{};
  const ssize_t count = ::read(board_side_, block.data(), block.size());
  return {block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

void Terminal::write(std::string_view bytes) const {
  if (board_side_ >= 0 && ::write(board_side_, bytes.data(), bytes.size()) < 0)
    throw std::runtime_error("cannot reply");
}

bool Terminal::is_exclusive() const {
  int flag = 0;
  ioctl(host_side_, TIOCGEXCL, &flag);
  return flag != 0;
}

void Terminal::release() const { ioctl(host_side_, TIOCNXCL); }

}  // namespace inkfield
