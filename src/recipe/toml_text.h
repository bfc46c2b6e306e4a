#pragma once

#include <string>
#include <string_view>

namespace inkfield {

/// How far a TOML string runs, with its quotes, from the start of `text`.
[[nodiscard]] std::size_t quoted_length(std::string_view text);

/// Refuses a key of so many dotted parts that toml++ would overflow the stack on it.
void check_key_depth(std::string_view text, const std::string& name);

/// Refuses too many families, listed particles and the like, before parsing them takes gigabytes.
/// `check_whole` has the last word, on small files and on what `extends` and `--set` make of them.
void check_list_lengths(std::string_view text, const std::string& name);

/// How to fix the usual slips of people who do not write TOML every day. `fault` is toml++'s.
[[nodiscard]] std::string_view syntax_hint(std::string_view text, std::size_t line_number,
                                           std::string_view fault);

}  // namespace inkfield
