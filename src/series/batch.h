#pragma once

#include <optional>
#include <string>
#include <vector>

#include <memory>
#include "core/folder_claim.h"
#include "core/progress.h"
#include "series/folder.h"

namespace inkfield {

/// Every `count`th drawing, from the one at `index`.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;
};

struct BatchResult {
  std::vector<std::optional<Summary>> summaries;  // for each entry that is now in the folder
  std::size_t drawn = 0;
  std::size_t kept = 0;
  std::vector<std::string> failures;
  std::vector<std::string> warnings;
  std::vector<std::string> notes;  // of where earlier drawings went
  std::string refusal;             // if `--expect` failed, so that the folder was left as it was
  std::unique_ptr<FolderClaim> claim;  // which must last until the lists are written
};

/// Draws what is missing or outdated, on all cores, once every picture is known to be as expected.
/// Whatever is outdated is set aside first, and the lists that show it are removed, so that no
/// interruption leaves it among the new. Unless `may_replace`, a run that would change an edition
/// throws before it touches anything, and a file that no batch made is left alone. It also throws
/// if a batch with other settings is under way there.
[[nodiscard]] BatchResult draw_batch(const Series& series, const Folder& folder, Shard shard,
                                     bool may_replace, const Progress& progress);

}  // namespace inkfield
