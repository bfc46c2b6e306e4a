#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inkfield {

struct PortSettings {
  bool is_fast = false;    // 115,200 baud, and not 9,600
  bool keeps_dtr = false;  // after it is closed, so that the next opening restarts no Arduino
};

/// A serial port that nobody else is using, or can open meanwhile. A lost port, or a write that
/// does not go out in time, is a RunError.
class Port {
 public:
  /// A missing port, a busy one and one that the user may not open each get their own message.
  explicit Port(const std::string& path, PortSettings settings = {});
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;
  ~Port();

  void discard_input();
  void write(std::string_view bytes, double patience_seconds) const;

  /// The next line that is not empty, or none if it does not come in time.
  [[nodiscard]] std::optional<std::string> read_line(double patience_seconds);

 private:
  int descriptor_;
  std::string unread_;
};

}  // namespace inkfield
