// Bytes and whole numbers as text, for what a recipe embeds.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

[[nodiscard]] std::string base64_of(std::span<const std::uint8_t> bytes);
[[nodiscard]] std::optional<std::vector<std::uint8_t>> bytes_in_base64(std::string_view text);

/// Numbers near zero take the least room.
[[nodiscard]] std::string packed(std::span<const std::int64_t> numbers);
/// Empty if the text is damaged.
[[nodiscard]] std::vector<std::int64_t> unpacked(std::string_view text);

}  // namespace inkfield
