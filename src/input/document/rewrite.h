#pragma once

#include <string>
#include <string_view>
#include "document/value.h"

namespace inkfield {

/// The text of a config, changed as little as it takes to say `wanted`. Comments, blank lines and
/// the order of keys stay. A key or an entry that goes, and has a comment, becomes a comment
/// itself.
[[nodiscard]] std::string rewritten(std::string_view text, const Value& wanted);

/// Whether two values say the same, wherever and in whatever order they were written.
[[nodiscard]] bool says_the_same(const Value& a, const Value& b);

}  // namespace inkfield
