// Values to and from TOML text.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include "recipe/value.h"

namespace inkfield {

/// A whole file. `name` stands in its values' positions, and so in messages.
[[nodiscard]] Value parse_toml(std::string_view text, const std::string& name);

/// One value from the command line: TOML, or else a bare word, which is text. `argument` is where
/// it stands.
[[nodiscard]] Value parse_argument_value(std::string_view text, const Position& argument);

/// On one line. It reads back as exactly what it was. Empty if the value is unset.
[[nodiscard]] std::string to_toml(const Value& value);

}  // namespace inkfield
