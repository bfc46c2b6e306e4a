#pragma once

#include "cli/options.h"

namespace inkfield {

struct Invocation {
  void (*command)(const Options&) =
      nullptr;  // null if help or the version was asked for, and given
  Options options;
};

[[nodiscard]] Invocation parse_arguments(int argc, const char* const* argv);

}  // namespace inkfield
