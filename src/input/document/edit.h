#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "document/value.h"

namespace inkfield {

/// A new value for one key. `--set`, `--sweep`, `--seed` and default families are all edits.
struct Edit {
  /// The key's path, with dots between its parts. A list's entry is picked by its name or its
  /// index: "pen.navy.width", "magnets.place[0].at".
  std::string key;
  Value value;  // its position is where errors point
};

using Edits = std::vector<Edit>;

/// Parses "key=value". Errors name it after `origin`, such as the flag that it followed.
[[nodiscard]] Edit parse_edit(std::string_view text, std::string_view origin);
[[nodiscard]] Edits parse_edits(const std::vector<std::string>& texts, std::string_view origin);

/// Whether an edit changes something within the table or list `key`, rather than replace it.
[[nodiscard]] bool reaches_into(const Edit& edit, std::string_view key);

/// Sets the edit's key in `document`, creating any missing tables on the way. The reader checks
/// later whether the key is a known one.
void apply_edit(Value& document, Edit edit);

}  // namespace inkfield
