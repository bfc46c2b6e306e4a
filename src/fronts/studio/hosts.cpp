#include "studio/hosts.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <netinet/in.h>
#include <unistd.h>

#include <array>
#include <memory>

#include "core/error.h"
#include "core/text.h"

namespace inkfield {
namespace {

std::vector<std::string> network_addresses() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner(first, freeifaddrs);
  std::vector<std::string> all;
  for (const ifaddrs* own = first; own != nullptr; own = own->ifa_next) {
    if (own->ifa_addr == nullptr || own->ifa_addr->sa_family != AF_INET) continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(own->ifa_addr)->sin_addr, text.data(),
              text.size());
    if (!std::string_view(text.data()).starts_with("127.")) all.emplace_back(text.data());
  }
  return all;
}

}  // namespace

std::vector<std::string> host_names(const std::string& address) {
  if (in_addr bits{}; inet_pton(AF_INET, address.c_str(), &bits) != 1)
    throw InputError(
        fmt::format("\"{}\" is no address to listen on; give one of this computer's, as in "
                    "192.168.1.20, or 0.0.0.0 for all",
                    one_line(address)));
  if (address == "127.0.0.1") return {address, "localhost"};
  std::vector<std::string> names{address};
  if (address == "0.0.0.0") {
    names = network_addresses();
    names.insert(names.end(), {"127.0.0.1", "localhost"});
  }
  std::array<char, 256> own{};
  gethostname(own.data(), own.size() - 1);
  const std::string name = lower_case(own.data());
  names.insert(names.end(), {name, name.substr(0, name.find('.')) + ".local"});
  return names;
}

}  // namespace inkfield
