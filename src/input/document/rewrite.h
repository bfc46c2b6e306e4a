#pragma once

#include <optional>
#include <string>
#include <string_view>
#include "document/value.h"

namespace inkfield {

/// The text of a config, changed as little as it takes to say `wanted`. Comments, blank lines and
/// the order of keys stay. A key or an entry that goes, and has a comment, becomes a comment
/// itself.
[[nodiscard]] std::string rewritten(std::string_view text, const Value& wanted);

/// The text with an entry of one of its lists of [[tables]] and the next in each other's place,
/// each with its comments. Unset if they are not written so.
[[nodiscard]] std::optional<std::string> with_entries_swapped(std::string_view text,
                                                              const Value& list, std::size_t first);

/// Whether two values say the same, wherever and in whatever order they were written.
[[nodiscard]] bool says_the_same(const Value& a, const Value& b);

}  // namespace inkfield
