#include "core/packing.h"

#include <openssl/evp.h>

#include <memory>

namespace inkfield {

std::string base64_of(std::span<const std::uint8_t> bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), bytes.data(),
                  static_cast<int>(bytes.size()));
  return text;
}

std::optional<std::vector<std::uint8_t>> bytes_in_base64(std::string_view text) {
  if (text.empty() || text.size() % 4 != 0) return std::nullopt;
  std::vector<std::uint8_t> bytes(text.size() / 4 * 3);
  const int decoded = EVP_DecodeBlock(
      bytes.data(), reinterpret_cast<const unsigned char*>(std::to_address(text.begin())),
      static_cast<int>(text.size()));
  if (decoded != std::ssize(bytes)) return std::nullopt;
  bytes.resize(bytes.size() - (text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0));
  return bytes;
}

// Each number has its sign in its lowest bit, and takes seven bits to a byte.
std::string packed(std::span<const std::int64_t> numbers) {
  std::vector<std::uint8_t> bytes;
  for (const std::int64_t number : numbers) {
    auto rest = static_cast<std::uint64_t>(number < 0 ? -2 * number - 1 : 2 * number);
    for (; rest >= 128; rest /= 128) bytes.push_back(static_cast<std::uint8_t>(128 + rest % 128));
    bytes.push_back(static_cast<std::uint8_t>(rest));
  }
  return base64_of(bytes);
}

std::vector<std::int64_t> unpacked(std::string_view text) {
  std::vector<std::int64_t> numbers;
  std::int64_t bits = 0;
  int shift = 0;
  for (const std::uint8_t byte : bytes_in_base64(text).value_or(std::vector<std::uint8_t>{})) {
    if (shift > 49) return {};
    bits += std::int64_t{byte % 128} << shift;
    shift += 7;
    if (byte >= 128) continue;
    numbers.push_back(bits % 2 == 0 ? bits / 2 : -bits / 2 - 1);
    bits = shift = 0;
  }
  return numbers;
}

}  // namespace inkfield
