#include "formats/hpgl.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace inkfield {
namespace {

/// Where a plotter can draw on a landscape sheet.
struct Bed {
  std::string_view setup;
  double unit_mm = 0.025;
  Point origin;                     // mm from the sheet's top left
  Point reach{infinity, infinity};  // units
  std::size_t pens = 0;             // or any number
};

Bed bed_for(HpglModel model, Point sheet) {
  if (model == HpglModel::generic) return {"", 0.025, {0, sheet.y}};
  const bool fits_a4 = sheet.x <= 297.5 && sheet.y <= 216;
  return fits_a4 ? Bed{"PS4;", 0.02488, {10, 206}, {11040, 7721}, 6}
                 : Bed{"PS0;", 0.02488, {15, 287}, {16158, 11040}, 6};
}

}  // namespace

std::string encode_hpgl(const Drawing& drawing, const FileOptions& options) {
  const Point page = drawing.page.size;
  const bool turned = page.y > page.x;  // a quarter anticlockwise
  const Bed bed = bed_for(options.machines.hpgl.model, turned ? Point{page.y, page.x} : page);
  const auto coordinates = [&](Point mm) {
    options.progress.check();
    const Point p = turned ? Point{mm.y, page.x - mm.x} : mm;
    const Point units{std::round((p.x - bed.origin.x) / bed.unit_mm),
                      std::round((bed.origin.y - p.y) / bed.unit_mm)};
    if (!Box{{}, bed.reach}.contains(units)) {
      throw InputError(
          fmt::format("the ink at {:.0f}, {:.0f} mm is beyond the HP 7475A's reach; use A4 or A3 "
                      "with a wider page.margin",
                      mm.x, mm.y));
    }
    return fmt::format("{},{}", std::lround(units.x), std::lround(units.y));
  };

  constexpr std::size_t points_in_a_list = 8;  // old plotters have small buffers
  std::string code = fmt::format("IN;{}PA;PU;\n", bed.setup);
  std::size_t pen = 0;
  for (const Layer& layer : drawing.layers) {
    ++pen;
    if (layer.strokes.empty()) continue;
    if (bed.pens > 0 && pen > bed.pens) {
      throw InputError(
          fmt::format("the HP 7475A holds {} pens, and this drawing uses pen {}; try --split-pens",
                      bed.pens, pen));
    }
    code += fmt::format("SP{};\n", pen);
    for (const Polyline& stroke : layer.strokes) {
      code += "PU" + coordinates(stroke.front());
      for (std::size_t i = 1; i < stroke.size(); ++i)
        code += ((i - 1) % points_in_a_list == 0 ? ";\nPD" : ",") + coordinates(stroke[i]);
      code += ";\n";
    }
    code += "PU;\n";
  }
  return code + "SP0;\n";
}

}  // namespace inkfield
