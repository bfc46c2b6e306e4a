#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string>

#include "board/firmware.h"
#include "board/terminal.h"

namespace inkfield::virtual_ebb {

enum class Cable : std::uint8_t { sound, mute, deaf_and_mute, pulled };

/// A board on a pseudo-terminal, which `link` points to while it is plugged in.
class VirtualBoard {
 public:
  VirtualBoard(const std::string& version, std::filesystem::path link);

  /// Answers until `is_over`, and then whatever was written before that.
  void serve(const std::atomic<bool>& is_over);

  [[nodiscard]] bool is_exclusive() const { return terminal_.is_exclusive(); }
  /// Repairs the cable, whatever was wrong with it.
  void plug_in();

  Ebb ebb;
  Cable cable = Cable::sound;
  std::string fragment;  // the start of a command
  double pace = 0;       // real seconds for each of the board's; 0 is as fast as can be

 private:
  void take(char c);

  Terminal terminal_;
};

}  // namespace inkfield::virtual_ebb
