#pragma once

#include <string>

namespace inkfield {

/// Every key of a config, as the Markdown of docs/keys.md.
[[nodiscard]] std::string reference_page();

}  // namespace inkfield
