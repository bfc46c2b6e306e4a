#pragma once

#include <functional>

namespace inkfield {

struct Invocation {
  std::function<void()> command;  // empty if help or the version was asked for, and given
  int threads = 0;                // one for each core
};

[[nodiscard]] Invocation parse_arguments(int argc, const char* const* argv);

}  // namespace inkfield
