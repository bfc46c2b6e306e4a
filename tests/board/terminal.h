#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace inkfield {

/// A board's end of a pseudo-terminal, which `link` points to while it is plugged in.
class Terminal {
 public:
  explicit Terminal(std::filesystem::path link);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  void plug_in();
  void unplug();
  /// Empty if nothing comes in time.
  [[nodiscard]] std::string read(int patience_ms) const;
  void write(std::string_view bytes) const;

  /// Whether the system would keep a second program, other than root's, from opening the port.
  [[nodiscard]] bool is_exclusive() const;
  /// Ends that, as a real port does when its last user closes it.
  void release() const;

 private:
  std::filesystem::path link_;
  int board_side_ = -1;
  int host_side_ = -1;  // held open, so that the terminal outlives each host
};

}  // namespace inkfield
