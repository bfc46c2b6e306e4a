#include "plotter/port.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <grp.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>

#include "core/error.h"

namespace inkfield {
namespace {

using Clock = std::chrono::steady_clock;

Clock::time_point in_seconds(double seconds) {
  return Clock::now() + std::chrono::ceil<Clock::duration>(std::chrono::duration<double>(seconds));
}

std::string group_of(const std::string& path) {
  struct stat status{};
  const group* const owners = stat(path.c_str(), &status) == 0 ? getgrgid(status.st_gid) : nullptr;
  return owners != nullptr ? owners->gr_name : "dialout";
}

[[noreturn]] void fail_to_open(const std::string& path, int why) {
  if (why == EACCES || why == EPERM) {
    throw RunError(
        fmt::format("you have no permission to use {0}; join the group {1} with "
                    "\"sudo usermod -aG {1} $USER\", then log out and in again",
                    path, group_of(path)));
  }
  if (why == EBUSY) {
    throw RunError(
        fmt::format("{} is busy: another program has it open; close that, or let it finish", path));
  }
  if (why == ENOENT) {
    throw RunError(fmt::format("there is no board at {}; check its USB cable", path),
                   Remedy::list_ports);
  }
  if (why == ENOTTY || why == EISDIR)
    throw InputError(path + " is not a serial port", Remedy::list_ports);
  throw RunError(fmt::format("cannot open {}: {}", path, std::generic_category().message(why)));
}

/// In a setting that raw mode ignores, this marks a port as made exclusive by an inkfield. If that
/// is killed while a bridge such as socat holds the port open, the port stays exclusive, with no
/// lock.
constexpr cc_t own_mark = 0xa7;

void set_exclusive(int descriptor, bool is_exclusive) {
  termios settings{};
  tcgetattr(descriptor, &settings);
  settings.c_cc[VEOL] = is_exclusive ? own_mark : 0;
  tcsetattr(descriptor, TCSANOW, &settings);
  ioctl(descriptor, is_exclusive ? TIOCEXCL : TIOCNXCL);
}

/// Raw bytes, 8N1. Returns false for a file that is no serial port.
bool set_line(int descriptor, PortSettings wanted) {
  termios settings{};
  if (tcgetattr(descriptor, &settings) != 0) return false;
  cfmakeraw(&settings);
  settings.c_iflag |= IGNPAR;
  settings.c_cflag |= CREAD | CLOCAL;
  if (wanted.keeps_dtr) settings.c_cflag &= ~static_cast<tcflag_t>(HUPCL);
  cfsetspeed(&settings, wanted.is_fast ? B115200 : B9600);
  return tcsetattr(descriptor, TCSANOW, &settings) == 0;
}

/// Waits until the port is ready for `event`, and returns the bytes that `transfer` then moves. It
/// is 0 if the time runs out, though a port that is ready counts however late this process is.
std::size_t when_ready(int descriptor, short event, Clock::time_point deadline,
                       const auto& transfer) {
  for (;;) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    pollfd port{descriptor, event, 0};
    const int ready = poll(&port, 1, static_cast<int>(std::max<std::int64_t>(left.count(), 0)));
    if (ready == 0) return 0;
    const ssize_t count = ready > 0 ? transfer() : -1;
    if (count > 0) return static_cast<std::size_t>(count);
    if (count == 0 || (errno != EINTR && errno != EAGAIN))
      throw RunError("the connection to the board is lost; check its USB cable");
  }
}

/// Programs claim a port by a lock or by making it exclusive, and root is let past the second.
bool is_claimed(int descriptor) {
  int is_exclusive = 0;
#ifdef TIOCGEXCL
  ioctl(descriptor, TIOCGEXCL, &is_exclusive);
#endif
  termios settings{};
  tcgetattr(descriptor, &settings);
  return (is_exclusive != 0 && settings.c_cc[VEOL] != own_mark) ||
         flock(descriptor, LOCK_EX | LOCK_NB) != 0;
}

}  // namespace

Port::Port(const std::string& path, PortSettings settings)
    : descriptor_(open(path.c_str(), O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail_to_open(path, errno);
  const bool is_busy = is_claimed(descriptor_);
  if (is_busy || !set_line(descriptor_, settings)) {
    const int why = is_busy ? EBUSY : errno;
    close(descriptor_);
    fail_to_open(path, why);
  }
  set_exclusive(descriptor_, true);  // the official driver heeds no lock
}

Port::~Port() {
  tcflush(descriptor_, TCOFLUSH);  // or closing waits half a minute for a dead board
  set_exclusive(descriptor_, false);
  close(descriptor_);
}

void Port::discard_input() {
  tcflush(descriptor_, TCIFLUSH);
  unread_.clear();
}

void Port::write(std::string_view bytes, double patience_seconds) const {
  const Clock::time_point deadline = in_seconds(patience_seconds);
  while (!bytes.empty()) {
    const std::size_t written = when_ready(descriptor_, POLLOUT, deadline, [&] {
      return ::write(descriptor_, std::to_address(bytes.begin()), bytes.size());
    });
    if (written == 0) throw RunError("the board has stopped taking commands");
    bytes.remove_prefix(written);
  }
}

std::optional<std::string> Port::read_line(double patience_seconds) {
  const Clock::time_point deadline = in_seconds(patience_seconds);
  std::array<char, 256> block{};
  for (;;) {
    // Replies end in CR LF or in LF CR.
    unread_.erase(0, unread_.find_first_not_of("\r\n"));
    const std::size_t end = std::min(unread_.find_first_of("\r\n"), block.size());
    if (end < unread_.size()) {
      std::string line = unread_.substr(0, end);
      unread_.erase(0, end);
      return line;
    }
    if (Clock::now() > deadline) return std::nullopt;
    const std::size_t count = when_ready(descriptor_, POLLIN, deadline, [&] {
      return read(descriptor_, block.data(), block.size());
    });
    unread_.append(block.data(), count);
  }
}

}  // namespace inkfield
