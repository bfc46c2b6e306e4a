#include "studio/series_job.h"

#include "core/error.h"
#include "studio/remedies.h"

namespace inkfield {

void SeriesJob::start(BatchRequest request, const std::string& page) {
  PlannedBatch planned = plan_batch(std::move(request));
  const std::scoped_lock lock(mutex_);
  if (status_["state"] == "drawing") throw InputError("a series is being drawn already");
  status_ = {{"state", "drawing"}, {"share", 0}};
  progress_ = Progress([this](std::string_view /*stage*/, double share) {
    const std::scoped_lock reporting(mutex_);
    status_["share"] = share;
  });
  worker_ = std::jthread([this, page, progress = progress_, batch = std::move(planned)] {
    PageJson end{{"state", "idle"}};
    try {
      const BatchResult result = draw_batch(batch, progress);
      (void)write_lists(batch, result);
      end = {{"state", "done"}, {"page", page}};
      if (!result.failures.empty()) end["message"] = page_words(result.failures.front());
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): what is drawn stays for next time
    } catch (const std::exception& error) {
      end["message"] = page_words(error);
    }
    const std::scoped_lock ending(mutex_);
    status_ = end;
  });
}

void SeriesJob::cancel() {
  const std::scoped_lock lock(mutex_);
  if (status_["state"] == "drawing") progress_.cancel();
}

PageJson SeriesJob::status() {
  const std::scoped_lock lock(mutex_);
  return status_;
}

}  // namespace inkfield
