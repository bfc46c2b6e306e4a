#include "core/cache.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <set>

namespace inkfield {

struct Cache::Shelf {
  /// The bytes that an entry takes besides its result, roughly.
  static constexpr std::size_t entry_bytes = 4096;

  void add(const std::string& key, Kept kept) {
    kept.bytes += entry_bytes;
    if (kept.bytes > most_bytes) return;
    bytes += kept.bytes;
    entries.emplace_front(key, std::move(kept));
    for (; bytes > most_bytes; entries.pop_back()) bytes -= entries.back().second.bytes;
  }

  std::size_t most_bytes = 0;
  std::size_t bytes = 0;
  std::list<std::pair<std::string, Kept>> entries;  // the last used first
  std::set<std::string> under_way;
  std::mutex mutex;
  std::condition_variable changed;
};

Cache::Cache(std::size_t most_bytes) : shelf_(std::make_shared<Shelf>()) {
  shelf_->most_bytes = most_bytes;
}

std::size_t Cache::kept_bytes() const {
  if (!shelf_) return 0;
  const std::scoped_lock lock(shelf_->mutex);
  return shelf_->bytes;
}

std::shared_ptr<const void> Cache::find_or_make(const std::string& key, const Progress& progress,
                                                const std::function<Kept()>& make) const {
  Shelf& shelf = *shelf_;
  std::unique_lock lock(shelf.mutex);
  while (shelf.under_way.contains(key)) {
    progress.check();
    shelf.changed.wait_for(lock, std::chrono::milliseconds(5));
  }
  const auto found = std::ranges::find(shelf.entries, key, &std::pair<std::string, Kept>::first);
  if (found != shelf.entries.end()) {
    shelf.entries.splice(shelf.entries.begin(), shelf.entries, found);
    return found->second.result;
  }

  shelf.under_way.insert(key);
  lock.unlock();
  const auto end_making = [&] {
    lock.lock();
    shelf.under_way.erase(key);
    shelf.changed.notify_all();
  };
  Kept made;
  try {
    made = make();
  } catch (...) {
    end_making();  // so that a thread which waits makes it itself
    throw;
  }
  end_making();
  shelf.add(key, made);
  return made.result;
}

}  // namespace inkfield
