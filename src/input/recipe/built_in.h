#pragma once

#include <span>
#include <string_view>

namespace inkfield {

struct BuiltInConfig {
  std::string_view name;
  std::string_view text;  // its first line is a comment that says what it draws
};

/// The files of configs/, by name.
[[nodiscard]] std::span<const BuiltInConfig> built_in_configs();

}  // namespace inkfield
