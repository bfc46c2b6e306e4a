#include "app/save_watcher.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace inkfield {
namespace {

/// The earliest time there is, for a file that is missing.
std::filesystem::file_time_type time_saved(const std::filesystem::path& file) {
  std::error_code ignored;
  return last_write_time(file, ignored);
}

}  // namespace

SaveWatcher::SaveWatcher(const Paths& files, Progress work) {
  watch(files);
  poller_ = std::jthread([this, work = std::move(work)](const std::stop_token& stop) {
    while (!stop.stop_requested() && !has_any_changed())
      std::this_thread::sleep_for(std::chrono::milliseconds(25));
    work.cancel();
  });
}

void SaveWatcher::watch(const Paths& files) {
  const std::scoped_lock lock(mutex_);
  const auto earlier = std::exchange(times_, {});
  for (const std::filesystem::path& file : files)
    times_[file] = earlier.contains(file) ? earlier.at(file) : time_saved(file);
}

bool SaveWatcher::has_any_changed() {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(
      times_, [](const auto& seen) { return time_saved(seen.first) != seen.second; });
}

void SaveWatcher::await_save() {
  poller_.join();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
}

}  // namespace inkfield
