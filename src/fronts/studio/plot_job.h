// The studio's one machine. Its work runs on a thread of its own, and so outlives any page.

#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "app/machine.h"
#include "app/plot.h"
#include "studio/json.h"

namespace inkfield {

/// What a plot would draw, pen by pen. With `resume`, that is the rest of the unfinished sheet.
[[nodiscard]] PageJson dry_run_of(const SourceRequest& source, bool resume,
                                  const Progress& progress);

/// The keys of [paths] that would make the plot much quicker, if any, and a sentence on that.
[[nodiscard]] PageJson quicker_plot_of(const SourceRequest& source, const Progress& progress);

/// A packet of the strokes in the source's journal, whose header says what is `left` of them.
[[nodiscard]] std::string unfinished_sheet_of(const SourceRequest& source,
                                              const Progress& progress);

enum class PlotState : std::uint8_t { idle, planning, moving, waiting, drawing, paused, done };

/// As `PlotStatus` in page/types.d.ts.
struct PlotStatus {
  PlotState state = PlotState::idle;
  std::string message;
  bool has_failed = false;
  std::vector<std::string> warnings;
  int plot = 0;      // counts the plots
  int question = 0;  // counts the prompts
  std::string name;  // of the document
  std::string pen;
  Color color;
  Spans left;
  double seconds_done = 0;
  double seconds_left = 0;
};

class PlotJob {
 public:
  PlotJob() = default;
  PlotJob(const PlotJob&) = delete;
  PlotJob& operator=(const PlotJob&) = delete;
  /// Pauses a plot, and waits until the pen is up.
  ~PlotJob();

  // These three throw if the machine is busy. `name` is the document's.
  void start(const std::string& name, PlotRequest request, const std::string& port);
  /// Carries on with the plot that was paused, whatever has been edited since.
  void resume();
  void move(MachineAction action, const SourceRequest& source, const std::string& port);

  void pause();
  /// Answers the question of this number, that the pen is fitted.
  void confirm(int question);

  [[nodiscard]] PageJson status();
  /// All of the plot's ink, as a packet.
  [[nodiscard]] std::string ink();

 private:
  void launch(PlotState state, std::function<void(const Connection&)> work,
              const std::string& port);
  void plot(const std::string& name, const PlotRequest& request, const Connection& connection);
  [[nodiscard]] bool await_pen(const PenRun& run, const Plotter& plotter);
  void update(const std::function<void(PlotStatus&)>& change);

  std::mutex mutex_;
  std::condition_variable answered_;
  PlotStatus status_;
  bool is_busy_ = false;
  int confirmed_ = 0;
  std::atomic<bool> wants_stop_ = false;
  Progress planning_;
  std::optional<PlotRequest> request_;  // of the last plot
  std::string port_;
  std::string ink_;
  std::jthread worker_;  // last, so that it ends first
};

}  // namespace inkfield
