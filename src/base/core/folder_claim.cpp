#include "core/folder_claim.h"

#include <fcntl.h>
#include <unistd.h>
#include <xxhash.h>

#include "core/system.h"

namespace inkfield {
namespace {

constexpr std::int64_t places_for_each_kind = std::int64_t{1} << 60U;

}  // namespace

// A folder can be opened only for reading, so it takes only shared locks. Each process locks first
// and then looks for others, so that no two can miss each other.
FolderClaim::FolderClaim(const std::filesystem::path& folder, Kind kind, std::string_view what)
    : descriptor_(open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
      first_place_(static_cast<int>(kind) * places_for_each_kind),
      place_(first_place_ +
             static_cast<std::int64_t>(XXH64(what.data(), what.size(), 0) % places_for_each_kind)) {
  lock_bytes(descriptor_, place_, place_ + 1);
}

FolderClaim::~FolderClaim() { close(descriptor_); }

bool FolderClaim::has_rival() const {
  return is_claimed(first_place_, place_) ||
         is_claimed(place_ + 1, first_place_ + places_for_each_kind);
}

bool FolderClaim::is_claimed(std::int64_t from, std::int64_t to) const {
  return others_lock_bytes(descriptor_, from, to);
}

}  // namespace inkfield
