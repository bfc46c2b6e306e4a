// What layouts and tiles share: several sheets from one request.

#pragma once

#include "app/outputs.h"

namespace inkfield {

[[nodiscard]] bool is_for_the_sheet(const Edit& edit);

/// By the edits to `page`. Unless those give one, its margin is `margin_mm`.
[[nodiscard]] PageSettings sheet_settings(const Edits& edits, Color paper, double margin_mm);

/// What all the sources ask of their sheets.
struct SheetPlan {
  Workshop workshop;  // with the page, the machine and the way to order strokes
  std::string title;
  Point cell;
  Paths inputs;
};

/// For each sheet, with its number in the files' names.
[[nodiscard]] std::vector<Outputs> sheet_outputs(const OutputRequest& request, std::size_t sheets,
                                                 const SheetPlan& plan);

/// Orders a sheet's strokes, which have had their other passes, and writes its files.
[[nodiscard]] Rendering write_sheet(Drawing sheet, const SheetPlan& plan, const Outputs& outputs,
                                    const Progress& progress, WrittenFiles& files);

}  // namespace inkfield
