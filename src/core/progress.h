#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace inkfield {

/// Thrown out of work whose Progress was cancelled.
struct Cancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// How long work says how far it has come, and learns that it is no longer wanted. Copies and parts
/// share one listener and one cancellation, and any thread may use them.
///
/// A loop that can run for more than a few milliseconds calls `report` or `check` in each round.
class Progress {
 public:
  /// Hears the stage under way and the share of it that is done, which only rises, from 0 to 1.
  /// It is never called from two threads at once.
  using Listener = std::function<void(std::string_view stage, double share)>;

  /// For work that nobody follows or cancels.
  Progress() = default;
  /// `listener` may be empty, for work that is only to be cancelled.
  explicit Progress(Listener listener);

  /// Makes the work throw Cancelled at its next `check` or `report`.
  void cancel() const;
  [[nodiscard]] bool is_cancelled() const {
    return state_ && state_->is_cancelled.load(std::memory_order_relaxed);
  }
  void check() const {
    if (is_cancelled()) throw Cancelled();
  }

  void report(double share) const {
    check();
    if (!is_heard()) return;
    const double of_stage = start_ + share * size_;
    if (of_stage >= state_->next_share.load(std::memory_order_relaxed)) tell(of_stage);
  }
  void report(std::size_t done, std::size_t count) const { report(share_of(done, count)); }
  [[nodiscard]] bool is_heard() const { return size_ > 0; }

  /// Begins a stage, whose name should fit in 13 characters.
  [[nodiscard]] Progress stage(std::string_view name) const;
  /// For the work that takes this one from the share `from` to the share `to`.
  [[nodiscard]] Progress part(double from, double to) const;
  /// For one of `count` equal parts.
  [[nodiscard]] Progress step(std::size_t index, std::size_t count) const {
    return part(share_of(index, count), share_of(index + 1, count));
  }
  /// For work that is cancelled with this one, but whose stages and shares nobody is to hear.
  [[nodiscard]] Progress silent() const { return part(0, 0); }

  /// An ordering for a long sort, which cancellation then interrupts.
  [[nodiscard]] auto less() const {
    return [this](const auto& a, const auto& b) {
      check();
      return a < b;
    };
  }

 private:
  struct State {
    std::atomic<bool> is_cancelled = false;
    std::atomic<double> next_share = 0;  // the least that is worth telling
    std::mutex mutex;
    Listener listener;
    std::string stage;
  };

  static double share_of(std::size_t done, std::size_t count) {
    return count > 0 ? static_cast<double>(done) / static_cast<double>(count) : 0;
  }
  void tell(double share) const;

  std::shared_ptr<State> state_;
  // The stretch of the stage that this value reports on. Its size is 0 if nobody hears it.
  double start_ = 0;
  double size_ = 0;
};

inline const Progress no_progress;

}  // namespace inkfield
