#pragma once

#include <string>
#include <vector>

#include "render/views/histograms.h"

namespace inkfield {

struct Inspection {
  std::vector<Graph> graphs;
  std::vector<Histogram> histograms;
  std::vector<std::string> warnings;
};

/// Every force curve and distribution of a recipe, without running it.
[[nodiscard]] Inspection inspect(const Recipe& recipe);

/// Draws a sheet with a panel for each graph and histogram.
[[nodiscard]] Drawing chart(const Inspection& inspection);

}  // namespace inkfield
