#include "formats/hpgl.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace inkfield {
namespace {

/// Where a plotter can draw on a landscape sheet.
struct HpglBed {
  std::string_view setup;
  double unit_mm = 0.025;
  Point origin;                     // mm from the sheet's top left
  Point reach{infinity, infinity};  // units
  std::size_t pens = 0;             // or any number
};

HpglBed bed_for(HpglModel model, Point page_mm) {
  if (model == HpglModel::generic) return {"", 0.025, {0, page_mm.y}};
  // The smallest of its four papers that holds the sheet.
  const auto fits = [&](double width, double height) {
    return page_mm.x <= width + 0.5 && page_mm.y <= height + 0.5;
  };
  if (fits(279.4, 215.9) && !fits(297, 210)) return {"PS4;", 0.02488, {10, 211}, {10365, 7962}, 6};
  if (fits(297, 215.5)) return {"PS4;", 0.02488, {10, 206}, {11040, 7721}, 6};
  if (fits(431.8, 279.4) && !fits(420, 297)) return {"PS0;", 0.02488, {15, 287}, {16640, 10365}, 6};
  return {"PS0;", 0.02488, {15, 287}, {16158, 11040}, 6};
}

/// Each layer's place in the carousel. Pens count from 1, in the order that they first come.
std::vector<std::size_t> carousel_places(const std::vector<Layer>& layers) {
  std::vector<std::size_t> places;
  std::size_t pens = 0;
  for (const Layer& layer : layers) {
    std::size_t same = 0;
    while (same < places.size() && !is_same_pen(layers[same], layer)) ++same;
    places.push_back(same < places.size() ? places[same] : ++pens);
  }
  return places;
}

}  // namespace

std::string encode_hpgl(const Drawing& drawing, const FileOptions& options) {
  const Point page = drawing.page.size;
  const bool turned = page.y > page.x;  // a quarter anticlockwise
  const HpglBed bed = bed_for(options.machines.hpgl.model, turned ? Point{page.y, page.x} : page);
  const auto coordinates = [&](Point mm) {
    options.progress.check();
    const Point p = turned ? Point{mm.y, page.x - mm.x} : mm;
    const Point units{std::round((p.x - bed.origin.x) / bed.unit_mm),
                      std::round((bed.origin.y - p.y) / bed.unit_mm)};
    if (!Box{{}, bed.reach}.contains(units)) {
      throw InputError(
          fmt::format("the ink at {:.0f}, {:.0f} mm is beyond the HP 7475A's reach; use A4, A3, "
                      "Letter or Tabloid with a wider page.margin",
                      mm.x, mm.y));
    }
    return fmt::format("{},{}", std::lround(units.x), std::lround(units.y));
  };

  constexpr std::size_t points_in_a_list = 8;  // old plotters have small buffers
  std::string code = fmt::format("IN;{}PA;PU;\n", bed.setup);
  const std::vector<std::size_t> places = carousel_places(drawing.layers);
  for (std::size_t index = 0; index < places.size(); ++index) {
    const Layer& layer = drawing.layers[index];
    const std::size_t pen = places[index];
    if (layer.strokes.empty()) continue;
    if (bed.pens > 0 && pen > bed.pens) {
      throw InputError(
          fmt::format("the HP 7475A holds {} pens, and this drawing uses pen {}", bed.pens, pen),
          Remedy::split_pens);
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
