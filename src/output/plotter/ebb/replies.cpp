#include "plotter/ebb/replies.h"

#include <fmt/format.h>

#include "core/text.h"

namespace inkfield {
namespace {

std::vector<std::int32_t> fields_of(std::string_view text, char separator, int base) {
  std::vector<std::int32_t> numbers;
  for (;; text.remove_prefix(1)) {
    const auto number = take_number<std::int32_t>(text, base);
    if (!number || (!text.empty() && text.front() != separator)) return {};
    numbers.push_back(*number);
    if (text.empty()) return numbers;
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
