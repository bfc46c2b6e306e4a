#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "plotter/ebb/carriage.h"
#include "plotter/journal.h"

namespace inkfield {

struct Plot {
  Page page;
  PlotterSettings settings;
  std::vector<PenRun> runs;
  std::vector<double> run_seconds;
  double time_limit_seconds = infinity;
  std::filesystem::path journal_path;
  Unfinished unfinished;  // the runs, then whatever earlier runs left undone
};

struct PlotProgress {
  const PenRun* run = nullptr;
  double place_mm = 0;
  double seconds_done = 0;
  double seconds_left = 0;
};

/// The person at the machine.
struct PlotCallbacks {
  /// Asked to fit the run's pen, and to see to the carriage. False if the plot is to stop.
  std::function<bool(const PenRun&, const Carriage&)> is_ready;
  std::function<bool()> wants_stop;
  std::function<void(const PlotProgress&)> watch;
};

struct PlotEnd {
  std::string why_stopped;  // empty if all the runs were drawn
  bool has_begun = false;
  double place_mm = 0;  // up to which the last run is certainly drawn
  double left_mm = 0;   // in the journal, of this run and of earlier ones
  bool is_journal_current = true;
};

/// A failure before the first move throws. After that, it is one more reason to stop.
[[nodiscard]] PlotEnd draw_plot(const Plot& plot, Board& board, const PlotCallbacks& callbacks);

}  // namespace inkfield
