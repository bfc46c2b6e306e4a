#include "plotter/ebb/discovery.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "core/error.h"
#include "core/text.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

std::string first_line_of(const fs::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

}  // namespace

std::vector<FoundBoard> find_boards(const fs::path& root) {
  constexpr std::string_view product_name = "EiBotBoard";
  std::vector<FoundBoard> boards;
  std::error_code absent;
  for (const fs::path& tty : fs::directory_iterator(root / "sys/class/tty", absent)) {
    const fs::path usb = tty / "device/..";
    const std::string product = first_line_of(usb / "product");
    const bool has_name = product.starts_with(product_name);
    const bool has_id =
        first_line_of(usb / "idVendor") == "04d8" && first_line_of(usb / "idProduct") == "fd92";
    if (!has_name && !has_id) continue;
    std::string nickname = has_name ? one_line(product.substr(product_name.size())) : "";
    nickname.erase(0, nickname.find_first_not_of(", "));
    boards.push_back({root / "dev" / tty.filename(), nickname});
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
