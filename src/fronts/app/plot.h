#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "app/source.h"
#include "core/folder_claim.h"
#include "plotter/connect.h"
#include "plotter/plot.h"
#include "report/report.h"

namespace inkfield {

struct PlotRequest {
  SourceRequest source;
  std::optional<std::string> pen{};  // by name or number
  std::optional<double> from_mm{};   // along the line; with `pen`, along that pen's
  std::optional<double> to_mm{};
  double time_limit_seconds = infinity;
  bool resume = false;
  bool forget_journal = false;
  bool is_dry_run = false;
  bool is_trial = false;  // of a stretch, which no journal hears of
  /// As the studio has it: `pen` is every layer of that name, and a new sheet's journal keeps the
  /// other pens.
  bool goes_pen_by_pen = false;

  [[nodiscard]] bool has_stretch() const { return from_mm || to_mm; }
};

struct PlannedPlot {
  Plot plot;
  std::vector<std::string> warnings;
  std::unique_ptr<FolderClaim> claim;  // on the journal, which must last until the plot ends
  std::optional<PathSettings> passes;  // that made its strokes; unset if a journal holds them
  bool has_old_strokes = false;        // the source was edited after its journal began
  double skipped_mm = 0;               // of an unfinished sheet, that a stretch will mark as drawn
};

/// Decides which ink is to be drawn, from the source and any journal beside it, and checks that the
/// machine can reach it. It touches no machine and no file, and throws if another process is
/// plotting the same source.
[[nodiscard]] PlannedPlot plan_plot(PlotRequest request, const Progress& progress);

/// A failure before the first move throws. After that, it is one more reason to stop.
[[nodiscard]] PlotEnd carry_out(const Plot& plot, Connection connection,
                                const PlotCallbacks& callbacks);

/// What to ask of the person before the machine homes itself, with no full stop.
[[nodiscard]] std::string homing_request(const Plot& plot, const Plotter& plotter);

/// The report of the ink that the request asked for.
[[nodiscard]] Report measure(const Plot& plot, const PlotRequest& request);

}  // namespace inkfield
