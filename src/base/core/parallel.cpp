#include "core/parallel.h"

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

namespace inkfield {

void run_on_threads(Range range, std::size_t grain, const std::function<void(Range)>& work) {
  using Blocked = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(Blocked(range.begin, range.end, std::max<std::size_t>(grain, 1)),
                    [&](const Blocked& piece) { work({piece.begin(), piece.end()}); });
}

void each_in_order(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_next = [&](int /*thread*/) {
    for (std::size_t i = next++; i < count; i = next++)
      tbb::this_task_arena::isolate([&] { work(i); });
  };
  tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), take_next,
                    tbb::simple_partitioner());
}

std::shared_ptr<void> limit_threads(int count) {
  if (count <= 0) return nullptr;
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                               static_cast<std::size_t>(count));
}

}  // namespace inkfield
