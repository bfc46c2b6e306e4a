#pragma once

#include "cli/options.h"

namespace inkfield {

struct Invocation {
  /// Null if help or the version was asked for, and given.
  void (*command)(const Options&) = nullptr;
  Options options;
};

[[nodiscard]] Invocation parse_arguments(int argc, const char* const* argv);

}  // namespace inkfield
