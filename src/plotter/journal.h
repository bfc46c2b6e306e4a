#pragma once

// A journal is lines of JSON. The first names the format's version and the drawing; each of the
// others says what was left to draw, and the last whole one counts:
//
//   {"drawing":"5f0c2e9ab41d7736","version":1}
//   {"left":[[1520.25,48211.9]]}

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <string>
#include <thread>

#include "plotter/job.h"
#include "plotter/settings.h"

namespace inkfield {

/// Changes with the strokes, their order and the way that the page lies, and not with pens'
/// settings.
[[nodiscard]] std::string journal_key(const Drawing& drawing, const PlotterSettings& settings);

struct Unfinished {
  std::string drawing;  // its key
  Spans left;
};

/// `name` is for messages.
[[nodiscard]] Unfinished parse_journal(std::string_view text, const std::string& name);

/// Keeps a journal up to date. A note survives the death of this process at once, and that of the
/// computer a moment later: the disk is waited for on another thread, so the plot never is.
class Journal {
 public:
  Journal(std::filesystem::path path, const Unfinished& start);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  ~Journal();

  /// A full disk does not stop a plot. The file then claims less than was drawn.
  void note(Spans left);

  void remove_if_done();

  [[nodiscard]] const Spans& left() const { return left_; }
  [[nodiscard]] bool is_current() const { return is_current_; }

 private:
  void keep_in_sync();

  std::filesystem::path path_;
  Spans left_;
  int descriptor_ = -1;
  bool is_current_ = true;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool has_news_ = false;
  bool is_closing_ = false;
  std::thread syncer_;
};

}  // namespace inkfield
