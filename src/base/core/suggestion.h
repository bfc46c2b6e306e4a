#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace inkfield {

/// The known word that `word` is most likely a typo for, if any is close.
[[nodiscard]] std::optional<std::string> closest(std::string_view word,
                                                 std::span<const std::string> known);

/// The hint for an unknown word: `did you mean "speed"?`, or else `choose from: a, b, c`.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string> known);

}  // namespace inkfield
