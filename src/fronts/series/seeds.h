#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace inkfield {

/// "1..500", "3,41,97", "@picks.txt", or a mix. Ends are included, and the order is kept.
/// Errors name the text as `origin`.
[[nodiscard]] std::vector<std::int64_t> parse_seeds(const std::string& text,
                                                    const std::string& origin);

struct Sweep {
  std::string key;
  std::vector<std::string> values;  // as `parse_edit` takes them
  bool is_range = false;
  std::size_t digits = 0;  // that a value has at least in a file's name
  bool is_from_file = false;
  std::string origin{};  // for errors, as in `parse_edit`
};

/// "key=a,b,c", "key=from..to/count", or "key=@file" for a value on each line.
[[nodiscard]] Sweep parse_sweep(const std::string& text, const std::string& source);

/// The sweep with whole numbers, each once, and padded in names so that those sort.
[[nodiscard]] Sweep with_whole_values(Sweep sweep);

}  // namespace inkfield
