#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

/// Every key of a config, as the Markdown of docs/keys.md.
[[nodiscard]] std::string reference_page();

/// Where a key may stand, as "under [magnets]" or "at the top of the file".
[[nodiscard]] std::vector<std::string> tables_with_key(std::string_view key);

}  // namespace inkfield
