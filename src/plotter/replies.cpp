#include "plotter/replies.h"

#include <fmt/core.h>

#include <charconv>
#include <memory>

namespace inkfield {
namespace {

std::vector<std::int32_t> fields_of(std::string_view text, char separator, int base) {
  std::vector<std::int32_t> numbers;
  const char* const end = std::to_address(text.end());
  for (const char* next = std::to_address(text.begin());; ++next) {
    const auto [rest, error] = std::from_chars(next, end, numbers.emplace_back(), base);
    if (error != std::errc{} || (rest != end && *rest != separator)) return {};
    if (rest == end) return numbers;
    next = rest;
  }
}

}  // namespace

std::string to_text(Firmware firmware) {
  return fmt::format("{}.{}.{}", firmware.major, firmware.minor, firmware.patch);
}

std::optional<Firmware> firmware_in(std::string_view reply) {
  constexpr std::string_view lead = "Firmware Version ";
  const std::size_t at = reply.find(lead);
  if (at == std::string_view::npos) return std::nullopt;
  reply.remove_prefix(at + lead.size());
  const auto parts = fields_of(reply.substr(0, reply.find_first_not_of("0123456789.")), '.', 10);
  if (parts.size() < 2) return std::nullopt;
  return Firmware{parts[0], parts[1], parts.size() > 2 ? parts[2] : 0};
}

std::vector<std::int32_t> numbers_in(std::string_view reply, std::string_view query) {
  const std::string echo = fmt::format("{},", query.substr(0, 2));
  if (reply.starts_with(echo)) reply.remove_prefix(echo.size());
  return fields_of(reply, ',', query == "QG" ? 16 : 10);
}

}  // namespace inkfield
