#pragma once

#include <chrono>
#include <span>
#include <string>
#include <string_view>

#include "core/progress.h"

namespace inkfield {

/// Writes to stdout. Throws if that cannot be written, as on a full disk.
void print_result(std::string_view text);

/// From now on, messages leave this text out, as they do a temporary folder's name.
void leave_unsaid(std::string text);

// These write to stderr.
void print_note(std::string_view text) noexcept;
void print_notes(std::span<const std::string> notes);
void print_warning(std::string_view warning);
void print_warnings(std::span<const std::string> warnings);
void print_error(std::string_view message) noexcept;

/// A bar on stderr, shown only on a terminal and only once the work has taken a while.
/// It is wiped when this goes out of scope.
class ProgressBar {
 public:
  explicit ProgressBar(bool quiet);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  [[nodiscard]] Progress progress();

  /// Shows the bar for work that knows better what is left. It is called often, and `remark` only
  /// when needed.
  void show(std::string_view stage, double share, const std::function<std::string()>& remark);
  void wipe();

 private:
  using Clock = std::chrono::steady_clock;

  bool enabled_;
  bool shown_ = false;
  std::string stage_;
  Clock::time_point stage_start_;
  Clock::time_point next_update_;
};

/// What `work` returns, having run under a progress bar.
auto with_progress(bool quiet, const auto& work) {
  ProgressBar bar(quiet);
  return work(bar.progress());
}

}  // namespace inkfield
