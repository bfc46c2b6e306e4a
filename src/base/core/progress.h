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

/// Lets a long task report its progress and learn that it has been cancelled. Copies and parts
/// share one listener and one cancellation, and any thread may use them.
///
/// A loop that can run for more than a few milliseconds calls `report` or `check` in each round.
class Progress {
 public:
  /// Receives the current stage and the share of it that is done, which only rises, from 0 to 1. It
  /// is never called from two threads at once.
  using Listener = std::function<void(std::string_view stage, double share)>;

  /// Makes a Progress that reports to nobody and cannot be cancelled.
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
    if (!has_listener()) return;
    const double of_stage = start_ + share * size_;
    if (of_stage >= state_->next_share.load(std::memory_order_relaxed)) notify(of_stage);
  }
  void report(std::size_t done, std::size_t count) const { report(share_of(done, count)); }
  [[nodiscard]] bool has_listener() const { return size_ > 0; }

  /// Begins a stage, whose name should fit in 13 characters.
  [[nodiscard]] Progress stage(std::string_view name) const;
  /// A Progress for the part of this work that runs from the share `from` to the share `to`.
  [[nodiscard]] Progress part(double from, double to) const;
  /// A Progress for one of `count` equal parts of this work.
  [[nodiscard]] Progress step(std::size_t index, std::size_t count) const {
    return part(share_of(index, count), share_of(index + 1, count));
  }
  /// A Progress that is cancelled with this one, but reports no stages or shares.
  [[nodiscard]] Progress silent() const { return part(0, 0); }

  /// A less-than comparator that checks for cancellation, so that a long sort can be interrupted.
  [[nodiscard]] auto less() const {
    return [this](const auto& a, const auto& b) {
      check();
      return a < b;
    };
  }

 private:
  struct State {
    std::atomic<bool> is_cancelled = false;
    std::atomic<double> next_share = 0;  // the least share that is worth reporting
    std::mutex mutex;
    Listener listener;
    std::string stage;
  };

  static double share_of(std::size_t done, std::size_t count) {
    return count > 0 ? static_cast<double>(done) / static_cast<double>(count) : 0;
  }
  void notify(double share) const;

  std::shared_ptr<State> state_;
  // The stretch of the stage that this value reports on. Its size is 0 if nobody listens.
  double start_ = 0;
  double size_ = 0;
};

inline const Progress no_progress;

}  // namespace inkfield
