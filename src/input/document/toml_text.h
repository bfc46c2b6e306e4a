#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

/// The length of the TOML string that `text` starts with, quotes included.
[[nodiscard]] std::size_t quoted_length(std::string_view text);

/// The offset of each comment's "#", in order.
[[nodiscard]] std::vector<std::size_t> comment_starts_in(std::string_view text);

/// Refuses a key of so many dotted parts that toml++ would overflow the stack on it.
void check_key_depth(std::string_view text, const std::string& name);

/// Refuses too many families, listed particles and the like, before parsing them takes gigabytes.
/// `check_recipe` makes the final check, which also covers small files and the results of `extends`
/// and `--set`.
void check_list_lengths(std::string_view text, const std::string& name);

/// A hint on how to fix the usual mistakes of people who do not write TOML every day. `fault` is
/// toml++'s error message.
[[nodiscard]] std::string_view syntax_hint(std::string_view text, std::size_t line_number,
                                           std::string_view fault);

}  // namespace inkfield
