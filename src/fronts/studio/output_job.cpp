#include "studio/output_job.h"

#include "core/error.h"
#include "studio/remedies.h"

namespace inkfield {

void OutputJob::start(const std::string& name, const std::string& kind, OutputWork work) {
  const std::scoped_lock lock(mutex_);
  if (status_["state"] == "working")
    throw InputError("something is being made already; wait for it, or stop it");
  status_ = {{"state", "working"},
             {"share", 0},
             {"name", name},
             {"kind", kind},
             {"number", status_["number"].get<int>() + 1}};
  progress_ = Progress([this](std::string_view /*stage*/, double share) {
    const std::scoped_lock reporting(mutex_);
    status_["share"] = share;
  });
  worker_ = std::jthread([this, progress = progress_, work = std::move(work)] {
    PageJson end{{"state", "failed"}};
    try {
      end["warnings"] = work(progress);
      end["state"] = "done";
    } catch (const Cancelled&) {
      end["state"] = "stopped";  // what is drawn stays for next time
    } catch (const std::exception& error) {
      end["message"] = page_words(error);
    }
    const std::scoped_lock ending(mutex_);
    status_.update(end);
  });
}

void OutputJob::cancel() {
  const std::scoped_lock lock(mutex_);
  if (status_["state"] == "working") progress_.cancel();
}

PageJson OutputJob::status() {
  const std::scoped_lock lock(mutex_);
  return status_;
}

}  // namespace inkfield
