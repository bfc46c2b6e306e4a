#pragma once

#include <filesystem>
#include <variant>
#include <vector>

#include "document/edit.h"
#include "paths/prepare.h"

namespace inkfield {

/// A config's picture, and what its recipe says of the passes.
struct PlottedPicture {
  Drawing drawing;
  PathSettings paths;
  Caption caption;
};

struct PlottedSvg {
  std::filesystem::path path;
  Edits edits;
  std::vector<Pen> stored_pens;  // of the recipe in it
};

/// The strokes that the first release made of a source. Its journals hold only a hash of their
/// strokes, and so resume only on the very same ones.
[[nodiscard]] Plottable strokes_of_journal_1(std::variant<PlottedPicture, PlottedSvg> source,
                                             double lift_cost_mm, const Progress& progress);

}  // namespace inkfield
