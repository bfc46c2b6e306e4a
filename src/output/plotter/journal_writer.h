#pragma once

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <thread>
#include "plotter/journal.h"

namespace inkfield {

/// Keeps a journal up to date. A note survives the death of this process at once, and that of the
/// computer a moment later: the disk is waited for on another thread, so the plot never is.
class JournalWriter {
 public:
  /// Writes a new journal of `ink`. If that is null, it adds to the one that is there.
  JournalWriter(std::filesystem::path path, const PlotInk* ink, Spans left,
                const SheetStart& start = {});
  JournalWriter(const JournalWriter&) = delete;
  JournalWriter& operator=(const JournalWriter&) = delete;
  ~JournalWriter();

  /// A full disk does not stop a plot: the note is then written over those before it. If even that
  /// fails, the file claims less than was drawn.
  void note(Spans left);
  void remove_if_done();

  [[nodiscard]] const Spans& left() const { return left_; }
  [[nodiscard]] bool is_current() const { return is_current_ && !has_sync_failed_; }

 private:
  [[nodiscard]] bool write_over_the_end(std::string_view line);
  void keep_in_sync();

  std::filesystem::path path_;
  Spans left_;
  int descriptor_ = -1;
  bool is_current_ = false;  // whether the file ends in a whole note of `left_`

  std::atomic<bool> has_sync_failed_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool has_news_ = false;
  bool is_closing_ = false;
  std::thread syncer_;
};

}  // namespace inkfield
