#include "studio/cancel_slots.h"

#include <utility>

namespace inkfield {

CancelSlots::Slot::Slot(CancelSlots& slots, std::string part)
    : slots_(&slots), part_(std::move(part)) {
  const std::scoped_lock lock(slots.mutex_);
  // All of a browser's tabs share six connections, and Pause must always find one free.
  constexpr std::size_t most_running = 4;
  if (slots.running_.size() >= most_running && !slots.running_.contains(part_)) throw ServerBusy();
  if (const Slot* const older = std::exchange(slots.running_[part_], this))
    older->progress.cancel();
}

CancelSlots::Slot::~Slot() {
  const std::scoped_lock lock(slots_->mutex_);
  std::erase_if(slots_->running_, [this](const auto& entry) { return entry.second == this; });
}

void CancelSlots::cancel(std::string_view start) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [part, slot] : running_) {
    if (part.starts_with(start)) slot->progress.cancel();
  }
}

}  // namespace inkfield
