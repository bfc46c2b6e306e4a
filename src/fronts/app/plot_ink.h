// Where the strokes of a plot come from: its journal, or a render of its source.

#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include "app/plot.h"

namespace inkfield {

struct ChosenInk {
  PlotInk ink;
  MachineProfile machine;
  bool is_in_journal = false;
  Spans left_earlier{};  // what earlier plots of this ink left undone
  std::vector<std::string> warnings{};
  std::optional<PathSettings> passes{};  // unset if the strokes are not a fresh render's
  bool has_old_strokes = false;
};

/// Throws if the journal is of another drawing, so that no unfinished sheet is forgotten unasked.
[[nodiscard]] ChosenInk choose_ink(const PlotRequest& request, const Progress& progress);

}  // namespace inkfield
