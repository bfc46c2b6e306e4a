#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace inkfield {

/// Starts a program that reads from `line` and writes to it, with its errors going to a file. It is
/// in a session of its own, which Ctrl-C does not reach. Returns 0 if there is no such program.
[[nodiscard]] pid_t spawn_on(int line, std::vector<std::string> words,
                             const char* errors = "/dev/null");

}  // namespace inkfield
