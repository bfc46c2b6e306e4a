#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/outputs.h"
#include "render/layout.h"
#include "report/report.h"

namespace inkfield {

struct LayoutRequest {
  Paths sources;
  Edits edits;  // those to `page` are for the sheet, and the others for each source
  std::optional<GridShape> grid{};
  double gap = 0;  // mm
  bool has_marks = false;
  bool wants_reports = false;
  OutputRequest output{};
  double within_seconds = 0;  // for each source
};

struct WrittenLayout {
  GridShape grid;
  std::size_t sheets = 0;
  std::vector<std::string> files{};
  std::vector<Report> reports{};  // for each sheet, if they were asked for
  std::vector<std::string> warnings{};
  std::vector<std::string> notes{};  // of where earlier sheets went
};

/// Several sheets get their numbers in their names. An SVG carries the pens, and the first source's
/// machine.
[[nodiscard]] WrittenLayout write_layout(const LayoutRequest& request, const Progress& progress);

}  // namespace inkfield
