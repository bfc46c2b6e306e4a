#include "plotter/ebb/discovery.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/system.h"
#include "core/text.h"

namespace inkfield {

std::vector<FoundBoard> find_boards(const std::filesystem::path& root) {
  constexpr std::string_view product_name = "EiBotBoard";
  std::vector<FoundBoard> boards;
  for (const auto& [port, id, product] : usb_ports(root)) {
    const bool has_name = product.starts_with(product_name);
    if (!has_name && id != "04d8:fd92") continue;
    std::string nickname = has_name ? one_line(product.substr(product_name.size())) : "";
    nickname.erase(0, nickname.find_first_not_of(", "));
    boards.push_back({port, nickname});
  }
  std::ranges::sort(boards, {}, &FoundBoard::port);
  return boards;
}

std::string choose_port(const std::string& wanted, const std::vector<FoundBoard>& boards) {
  if (!wanted.empty()) {
    const auto named = std::ranges::find(boards, wanted, &FoundBoard::nickname);
    return named == boards.end() ? wanted : named->port;
  }
  if (boards.empty()) {
    throw RunError("no AxiDraw was found; check its USB cable", Remedy::name_port);
  }
  if (boards.size() == 1) return boards.front().port;
  std::vector<std::string> ports;
  ports.reserve(boards.size());
  for (const FoundBoard& board : boards) ports.push_back(board.port);
  throw InputError("there are several boards", Remedy::choose_port, joined(ports, ", "));
}

}  // namespace inkfield
