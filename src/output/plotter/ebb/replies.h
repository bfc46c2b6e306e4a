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

/// The firmware version in a reply to `V`. None if `reply` is not such a reply.
[[nodiscard]] std::optional<Firmware> firmware_in(std::string_view reply);

/// The numbers in a reply such as "1421,-429" or "QM,0,1,1,0", without any echo of `query`'s name.
/// Empty if a field is not a 32-bit number.
[[nodiscard]] std::vector<std::int32_t> numbers_in(std::string_view reply, std::string_view query);

}  // namespace inkfield
