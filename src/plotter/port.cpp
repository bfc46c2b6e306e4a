#include "plotter/port.h"

// Boost 1.74 uses std::exchange without including it.
// clang-format off
#include <utility>
// clang-format on

#include <fmt/format.h>
#include <grp.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/serial_port.hpp>
#include <boost/asio/write.hpp>
#include <chrono>

#include "core/error.h"

namespace inkfield {
namespace {

namespace asio = boost::asio;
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
    throw RunError(fmt::format(
        "there is no board at {}; check its USB cable, and see inkfield machine list", path));
  }
  if (why == ENOTTY || why == EISDIR)
    throw InputError(fmt::format("{} is not a serial port; see inkfield machine list", path));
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

void keep_dtr(int descriptor) {
  termios settings{};
  tcgetattr(descriptor, &settings);
  settings.c_cflag &= ~static_cast<tcflag_t>(HUPCL);
  tcsetattr(descriptor, TCSANOW, &settings);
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

struct Port::Link {
  asio::io_context events{1};
  asio::serial_port serial{events};

  /// Runs the read or write that `start` begins, and returns its bytes; none if time runs out.
  std::size_t finish(const auto& start, Clock::time_point deadline) {
    std::optional<boost::system::error_code> outcome;
    std::size_t bytes = 0;
    start([&](boost::system::error_code error, std::size_t count) {
      outcome = error;
      bytes = count;
    });
    events.restart();
    events.run_until(deadline);
    events.poll();  // in case it was this process that stalled
    if (!outcome) {
      serial.cancel();
      events.restart();
      events.run();
    }
    if (outcome && *outcome && *outcome != asio::error::operation_aborted)
      throw RunError("the connection to the board is lost; check its USB cable");
    return bytes;
  }
};

Port::Port(const std::string& path, PortSettings settings) : link_(std::make_unique<Link>()) {
  try {
    link_->serial.open(path);  // in raw mode, 8N1
    if (is_claimed(link_->serial.native_handle())) fail_to_open(path, EBUSY);
    link_->serial.set_option(asio::serial_port::baud_rate(settings.baud));
    if (settings.keeps_dtr) keep_dtr(link_->serial.native_handle());
    set_exclusive(link_->serial.native_handle(), true);  // the official driver heeds no lock
  } catch (const boost::system::system_error& error) {
    fail_to_open(path, error.code().value());
  }
}

Port::~Port() {
  tcflush(link_->serial.native_handle(),
          TCOFLUSH);  // or closing waits half a minute for a dead board
  set_exclusive(link_->serial.native_handle(), false);
}

void Port::discard_input() {
  tcflush(link_->serial.native_handle(), TCIFLUSH);
  unread_.clear();
}

void Port::write(std::string_view bytes, double patience_seconds) {
  const std::size_t written = link_->finish(
      [&](const auto& done) { asio::async_write(link_->serial, asio::buffer(bytes), done); },
      in_seconds(patience_seconds));
  if (written < bytes.size()) throw RunError("the board has stopped taking commands");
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
    const std::size_t count = link_->finish(
        [&](const auto& done) { link_->serial.async_read_some(asio::buffer(block), done); },
        deadline);
    unread_.append(block.data(), count);
  }
}

}  // namespace inkfield
