#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace inkfield {

/// "1..500", "3,41,97", "@picks.txt", or a mix. Ends are included, and the order is kept.
[[nodiscard]] std::vector<std::int64_t> parse_seeds(const std::string& text);

struct Sweep {
  std::string key;
  std::vector<std::string> values;  // as `--set` takes them
};

/// "key=a,b,c", or "key=from..to/count".
[[nodiscard]] Sweep parse_sweep(const std::string& text);

}  // namespace inkfield
