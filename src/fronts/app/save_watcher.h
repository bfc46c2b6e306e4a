#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <thread>
#include "app/source.h"
#include "core/progress.h"

namespace inkfield {

/// Notices the first save of any of some files, and cancels the work that was begun from them.
/// Asking the files is simpler than being told, and survives editors that save by renaming.
class SaveWatcher {
 public:
  /// Make it before the files are read, so that no save is missed.
  SaveWatcher(const Paths& files, Progress work);

  /// Watches these files from now on. Those that were watched already keep the times that they had.
  void watch(const Paths& files);

  /// Returns once a file has been saved, and the editor has had time to finish.
  void await_save();

 private:
  [[nodiscard]] bool has_any_changed();

  std::mutex mutex_;
  std::map<std::filesystem::path, std::filesystem::file_time_type> times_;
  std::jthread poller_;  // last, so that it ends first
};

}  // namespace inkfield
