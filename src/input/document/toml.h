// Converts Values to and from TOML text.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include "document/value.h"

namespace inkfield {

/// Its message is the TOML parser's.
struct SyntaxError : InputError {
  using InputError::InputError;
};

/// Parses a whole file. `name` is used in its values' positions, and so in messages.
[[nodiscard]] Value parse_toml(std::string_view text, const std::string& name,
                               bool is_stored = false);

/// Parses one value from the command line: TOML, or else a bare word, which is text. `argument` is
/// its position.
[[nodiscard]] Value parse_argument_value(std::string_view text, const Position& argument);

/// Writes a value as TOML on one line, which reads back as exactly the same value. Empty if the
/// value is unset.
[[nodiscard]] std::string to_toml(const Value& value);

}  // namespace inkfield
