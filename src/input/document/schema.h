// The key declarations as data, for code that treats all keys alike.

#pragma once

#include <string>
#include <vector>
#include "core/keys.h"
#include "document/value.h"

namespace inkfield {

struct KeySchema {
  std::string name;
  std::string kind;  // in words: "a whole number from 1 to 8"
  Allowed allowed;
  std::vector<std::string> choices;  // the words that it takes, if it takes only some
  Value fallback;                    // unset if it is required, or depends on other keys
  std::string help;
};

struct TableSchema {
  std::string path;    // "magnets.place"; empty at the top level, and for a distribution
  std::string header;  // as it is written: "[magnets]", "[[pen]]" or "{ min, max }"
  std::string about;
  std::vector<KeySchema> keys{};  // without those that are tables themselves
};

/// Whether a table stands under a [[scene]], where it repeats one of the top level.
[[nodiscard]] inline bool is_within_scene(const TableSchema& table) {
  return table.path.starts_with("scene.");
}

}  // namespace inkfield
