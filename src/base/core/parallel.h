#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include "core/progress.h"

namespace inkfield {

/// The indices from `begin` up to, but not including, `end`.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

inline Range intersection(Range a, Range b) {
  const std::size_t begin = std::max(a.begin, b.begin);
  return {begin, std::max(begin, std::min(a.end, b.end))};
}

void run_on_threads(Range range, std::size_t grain, const std::function<void(Range)>& work);

/// Calls `work` on pieces that together make up `range`, on several threads if it is longer than
/// `grain`. Where the cuts fall varies from run to run, so no result may depend on them.
void in_parallel(Range range, std::size_t grain, const auto& work) {
  if (range.size() > grain) {
    run_on_threads(range, grain, std::cref(work));
  } else {
    work(range);
  }
}

/// Calls `work(i)` for each i below `count`, as `in_parallel` does.
void each_in_parallel(std::size_t count, std::size_t grain, const auto& work) {
  in_parallel({0, count}, grain, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) work(i);
  });
}

/// Like `in_parallel`, but in pieces of at most `grain`. Between pieces it reports to `progress`
/// and checks for cancellation.
void in_parallel(Range range, std::size_t grain, const Progress& progress, const auto& work) {
  std::atomic<std::size_t> done = 0;
  in_parallel(range, grain, [&](Range share) {
    for (std::size_t begin = share.begin; begin < share.end; begin += grain) {
      const Range piece{begin, std::min(begin + grain, share.end)};
      progress.check();
      work(piece);
      if (progress.has_listener()) progress.report(done += piece.size(), range.size());
    }
  });
}

void each_in_parallel(std::size_t count, std::size_t grain, const Progress& progress,
                      const auto& work) {
  in_parallel({0, count}, grain, progress, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) work(i);
  });
}

/// Calls `work(i)` for each i below `count`, starting them in order. No more are under way than
/// there are threads, even if they work in parallel themselves.
void each_in_order(std::size_t count, const std::function<void(std::size_t)>& work);

/// Caps the threads in use for as long as the result lives. Zero means one for each core.
[[nodiscard]] std::shared_ptr<void> limit_threads(int count);

}  // namespace inkfield
