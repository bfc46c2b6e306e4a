#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string>

#include "board/firmware.h"

namespace inkfield::virtual_ebb {

enum class Cable : std::uint8_t { sound, mute, deaf_and_mute, pulled };

/// A board on a pseudo-terminal, which `link` points to while it is plugged in.
class VirtualBoard {
 public:
  VirtualBoard(const std::string& version, std::filesystem::path link);
  VirtualBoard(const VirtualBoard&) = delete;
  VirtualBoard& operator=(const VirtualBoard&) = delete;
  ~VirtualBoard();

  /// Answers until `is_over`, and then whatever was written before that.
  void serve(const std::atomic<bool>& is_over);

  /// Whether the system would keep a second program, other than root's, from opening the port.
  [[nodiscard]] bool is_exclusive() const;
  /// Repairs the cable, whatever was wrong with it.
  void plug_in();

  Ebb ebb;
  Cable cable = Cable::pulled;
  std::string fragment;  // the start of a command
  double pace = 0;       // real seconds for each of the board's; 0 is as fast as can be

 private:
  void unplug();
  void take(char c);

  std::filesystem::path link_;
  int board_side_ = -1;
  int host_side_ = -1;  // held open, so that the terminal outlives each host
};

}  // namespace inkfield::virtual_ebb
