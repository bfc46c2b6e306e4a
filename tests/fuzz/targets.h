#pragma once

#include <array>
#include <string_view>

namespace inkfield {

/// Something that we parse ourselves. Whatever the bytes, it returns or throws an InputError.
struct FuzzTarget {
  std::string_view name;
  void (*take)(std::string_view bytes);
};

extern const std::array<FuzzTarget, 5> fuzz_targets;

}  // namespace inkfield
