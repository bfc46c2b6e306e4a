#pragma once

#include <mutex>
#include <thread>

#include "app/batch.h"
#include "studio/json.h"

namespace inkfield {

/// Draws one series at a time, on a thread of its own.
class SeriesJob {
 public:
  SeriesJob() = default;
  SeriesJob(const SeriesJob&) = delete;
  SeriesJob& operator=(const SeriesJob&) = delete;
  ~SeriesJob() { cancel(); }

  /// Throws for a fault in the request, or if a series is under way. `page` is its address.
  void start(BatchRequest request, const std::string& page);
  void cancel();
  /// As `SeriesStatus` in page/types.d.ts.
  [[nodiscard]] PageJson status();

 private:
  std::mutex mutex_;
  PageJson status_{{"state", "idle"}};
  Progress progress_;
  std::jthread worker_;  // last, so that it ends first
};

}  // namespace inkfield
