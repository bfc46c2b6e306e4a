#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "plotter/carriage.h"
#include "plotter/journal.h"

namespace inkfield {

struct Plot {
  Page page;
  PlotterSettings settings;
  std::vector<Turn> turns;
  std::vector<double> turn_seconds;
  double time_limit_seconds = infinity;
  std::filesystem::path journal_path;
  Unfinished unfinished;  // the turns, then whatever earlier runs left undone
};

struct PlotProgress {
  const Turn* turn = nullptr;
  double place_mm = 0;
  double seconds_done = 0;
  double seconds_left = 0;
};

/// The person at the machine.
struct Attendant {
  /// Asked to fit the turn's pen, and to see to the carriage. False if the plot is to stop.
  std::function<bool(const Turn&, const Carriage&)> is_ready;
  std::function<bool()> wants_stop;
  std::function<void(const PlotProgress&)> watch;
};

struct PlotEnd {
  std::string why_stopped;  // empty if all the turns were drawn
  bool has_begun = false;
  double place_mm = 0;  // up to which the last turn is certainly drawn
  double left_mm = 0;   // in the journal, of this run and of earlier ones
  bool is_journal_current = true;
};

/// A failure before the first move throws. After that, it is one more reason to stop.
[[nodiscard]] PlotEnd draw_plot(const Plot& plot, Board& board, const Attendant& attendant);

}  // namespace inkfield
