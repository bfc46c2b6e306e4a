#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <memory>
#include "core/error.h"
#include "plotter/journal.h"
#include "plotter/plotter.h"

namespace inkfield {

struct Plot {
  PlotInk ink;  // all of the drawing, whatever is drawn this time
  MachineProfile machine;
  std::vector<PenRun> runs;
  std::vector<double> run_seconds;
  double time_limit_seconds = infinity;
  Spans left;                          // the runs, then whatever earlier plots left undone
  std::filesystem::path journal_path;  // empty for a trial, which keeps none
  bool is_in_journal = false;          // whether that file holds this very ink already
  bool is_resumed = false;             // an earlier plot left this sheet unfinished
  SheetStart start{};                  // for a new sheet, the machine decides whether it is homed
};

struct PlotProgress {
  const PenRun* run = nullptr;
  double place_mm = 0;
  double seconds_done = 0;
  double seconds_left = 0;
};

/// How a plot speaks to the person at the machine.
struct PlotCallbacks {
  /// Asks them to fit the run's pen, and to see to the carriage. False if the plot is to stop.
  std::function<bool(const PenRun&, const Plotter&)> is_ready;
  /// Tells them that the carriage is about to find home by itself. False if it is not to.
  std::function<bool(const Plotter&)> may_home;

  std::function<void(const PlotProgress&)> watch;
  std::function<void(const std::vector<std::string>&)> warn = [](const auto&) {};
};

enum class StopReason : std::uint8_t { finished, paused, time_up, failed };

struct PlotEnd {
  StopReason reason = StopReason::finished;
  std::optional<RunError> failure{};
  bool has_begun = false;
  double place_mm = 0;  // up to which the last run is certainly drawn
  Spans left;           // of this plot and of earlier ones
  bool is_journal_current = true;
  bool is_pen_up = true;  // for certain
  std::optional<MachinePosition> fragile_position{};
};

/// A failure before the first move throws. After that, it is one more reason to stop.
[[nodiscard]] PlotEnd draw_plot(const Plot& plot, std::unique_ptr<Plotter> plotter,
                                const PlotCallbacks& callbacks);

}  // namespace inkfield
