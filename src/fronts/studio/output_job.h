#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "studio/json.h"

namespace inkfield {

/// Writes files under output/, and returns the warnings.
using OutputWork = std::function<std::vector<std::string>(const Progress&)>;

/// Makes one series, film or set of sheets at a time, on a thread of its own.
class OutputJob {
 public:
  OutputJob() = default;
  OutputJob(const OutputJob&) = delete;
  OutputJob& operator=(const OutputJob&) = delete;
  ~OutputJob() { cancel(); }

  /// Throws if another is under way. `name` is the config's.
  void start(const std::string& name, const std::string& kind, OutputWork work);
  void cancel();
  /// As `JobStatus` in page/types.d.ts.
  [[nodiscard]] PageJson status();

 private:
  std::mutex mutex_;
  PageJson status_{{"state", "idle"}, {"number", 0}};
  Progress progress_;
  std::jthread worker_;  // last, so that it ends first
};

}  // namespace inkfield
