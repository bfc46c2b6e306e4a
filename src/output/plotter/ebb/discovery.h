#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include "plotter/connect.h"

namespace inkfield {

/// The boards that are plugged in, by USB id or name on Linux and by device name on macOS.
/// No port is opened. `root` holds /sys and /dev.
[[nodiscard]] std::vector<FoundBoard> find_boards(const std::filesystem::path& root = "/");

/// The port that `wanted` means: a path, a board's nickname, or if empty the only board there is.
[[nodiscard]] std::string choose_port(const std::string& wanted,
                                      const std::vector<FoundBoard>& boards);

}  // namespace inkfield
