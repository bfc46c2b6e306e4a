#pragma once

#include <string>

#include "plotter/plot.h"

namespace inkfield {

/// A run, with those that follow it after a refill.
struct PlotRow {
  const PenRun* first = nullptr;
  Span span{};
  double mm = 0;
  std::size_t strokes = 0;
  double seconds = 0;
  std::size_t refills = 0;
};

[[nodiscard]] std::vector<PlotRow> rows_of(const Plot& plot);

/// A table for people: how the page lies, then each pen's length and time, and its stretch of the
/// line.
[[nodiscard]] std::string to_table(const Plot& plot);

}  // namespace inkfield
