// Whether a series would still draw the pictures that were chosen.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/progress.h"
#include "series/folder.h"

namespace inkfield {

/// The start of a fingerprint, a dash, and a hash of the later passes that can change how the
/// picture looks: "68e1a2-c36c2f".
[[nodiscard]] std::string picture_token(std::string_view fingerprint, const PathSettings& paths);

struct Unexpected {
  std::vector<std::string> failures;  // one for each drawing that is not as expected
  /// The `--expect` that takes the series as it is. Empty if a fingerprint is wrong.
  std::string tokens;
};

/// Checks every entry, and writes nothing. A bare fingerprint says nothing of the later passes, so
/// those are looked up in the records of the folders near `folder`.
[[nodiscard]] Unexpected check_expected(const Series& series, const Folder& folder,
                                        const Progress& progress);

}  // namespace inkfield
