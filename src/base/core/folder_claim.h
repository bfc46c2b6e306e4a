#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace inkfield {

/// Tells other inkfields on this computer that this one is working on something in a folder. It is
/// a lock that the system holds for the process, so it makes no file, and ends however the process
/// does. On a disk that has no locks it sees no others.
class FolderClaim {
 public:
  /// `what` names the work. Claims of two different `Kind`s never meet.
  enum class Kind : std::uint8_t { plot, batch };
  FolderClaim(const std::filesystem::path& folder, Kind kind, std::string_view what);
  FolderClaim(const FolderClaim&) = delete;
  FolderClaim& operator=(const FolderClaim&) = delete;
  ~FolderClaim();

  /// Whether another process claims the same work.
  [[nodiscard]] bool is_shared() const { return is_claimed(place_, place_ + 1); }
  /// Whether another process claims other work of this kind.
  [[nodiscard]] bool has_rival() const;

 private:
  [[nodiscard]] bool is_claimed(std::int64_t from, std::int64_t to) const;

  int descriptor_;
  std::int64_t first_place_;  // of this kind
  std::int64_t place_;        // the byte of the folder that is locked
};

}  // namespace inkfield
