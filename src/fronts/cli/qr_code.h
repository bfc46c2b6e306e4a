#pragma once

#include <string>
#include <string_view>

namespace inkfield {

/// A QR code in block characters, dark on light on any terminal. It is empty for over 106 bytes.
[[nodiscard]] std::string qr_code(std::string_view text);

}  // namespace inkfield
