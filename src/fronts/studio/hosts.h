#pragma once

#include <string>
#include <vector>

namespace inkfield {

/// The names by which a browser may reach a server that listens on an IPv4 address, the best to
/// print first. No other site's name is among them, so none can be pointed at the server. Throws
/// unless the text is such an address.
[[nodiscard]] std::vector<std::string> host_names(const std::string& address);

}  // namespace inkfield
