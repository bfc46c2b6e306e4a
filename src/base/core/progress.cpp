#include "core/progress.h"

#include <algorithm>
#include <utility>

namespace inkfield {

Progress::Progress(Listener listener) : state_(std::make_shared<State>()), size_(listener ? 1 : 0) {
  state_->listener = std::move(listener);
}

void Progress::cancel() const {
  if (state_) state_->is_cancelled = true;
}

Progress Progress::stage(std::string_view name) const {
  check();
  if (!has_listener()) return *this;
  {
    const std::scoped_lock lock(state_->mutex);
    state_->stage = name;
    state_->next_share = 0;
  }
  Progress whole = *this;
  whole.start_ = 0;
  whole.size_ = 1;
  whole.report(0);
  return whole;
}

Progress Progress::part(double from, double to) const {
  Progress inner = *this;
  inner.start_ = start_ + from * size_;
  inner.size_ = (to - from) * size_;
  return inner;
}

void Progress::notify(double share) const {
  constexpr double least_news = 1e-4;  // about a third of a second, in an hour's work
  {
    const std::scoped_lock lock(state_->mutex);
    if (share < state_->next_share) return;  // another thread was further on
    state_->next_share = share + least_news;
    state_->listener(state_->stage, std::min(share, 1.0));
  }
  check();  // the listener may have cancelled
}

}  // namespace inkfield
