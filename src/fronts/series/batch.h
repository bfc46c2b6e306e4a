#pragma once

#include <optional>
#include <string>
#include <vector>

#include <memory>
#include "core/error.h"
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
  std::vector<Error> failures;
  std::vector<std::string> warnings;
  std::vector<std::string> notes;   // of where earlier drawings went
  bool lacks_numbers = false;       // an edition of release 0.1 has been left without them
  std::optional<RunError> refusal;  // if a picture was not as expected, so that nothing was changed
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
