#pragma once

#include <string>
#include <string_view>

namespace inkfield {

/// Path data or a transform, respelled so that today's parser reads the numbers that the first
/// release did, and stops where it did. That rounded a number of over 15 digits twice.
[[nodiscard]] std::string as_first_read(std::string_view text, bool needs_separators);

}  // namespace inkfield
