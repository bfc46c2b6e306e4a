#pragma once

// Reads the board's replies, each given as one line without its ending.

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

struct Firmware {
  int major = 0;
  int minor = 0;
  int patch = 0;

  auto operator<=>(const Firmware&) const = default;
};

[[nodiscard]] std::string to_text(Firmware firmware);

/// None if this is no answer to `V`.
[[nodiscard]] std::optional<Firmware> firmware_in(std::string_view reply);

/// The fields of "1421,-429" or "QM,0,1,1,0", less an echo of `query`'s name. None if a field is
/// not a number of 32 bits.
[[nodiscard]] std::vector<std::int32_t> numbers_in(std::string_view reply, std::string_view query);

}  // namespace inkfield
