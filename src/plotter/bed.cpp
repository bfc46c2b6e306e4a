#include "plotter/bed.h"

#include <fmt/format.h>

#include <cmath>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/text.h"

namespace inkfield {
namespace {

/// In mm, for each Model.
constexpr auto travels = std::to_array<Point>(
    {{300, 218}, {430, 297}, {594, 432}, {864, 594}, {595, 218}, {160, 101.6}, {190, 140}});

bool reaches(Point travel, const Box& box) {
  constexpr double file_rounding_mm = 0.002;
  const Box bed = Box{home, travel}.grown(file_rounding_mm);
  return bed.encloses(box);
}

std::string way_to_reach(const Box& box) {
  std::vector<std::string> models;
  for (std::size_t i = 0; i < travels.size(); ++i) {
    if (reaches(travels[i], box)) models.emplace_back(names(Model{})[i]);
  }
  if (!models.empty()) {
    return fmt::format("use a smaller page, or set plotter.model if your machine is one of: {}",
                       joined(models, ", "));
  }
  return box.low.x < 0 || box.low.y < 0 ? "use a wider margin, or a smaller pen offset"
                                        : "use a smaller page";
}

}  // namespace

bool is_turned(const Page& page, const PlotterSettings& settings) {
  return settings.rotate && page.size.y > page.size.x;
}

Polyline on_bed(Polyline line, Point offset, const Page& page, const PlotterSettings& settings) {
  const bool turned = is_turned(page, settings);
  for (Point& p : line) {
    p += offset;
    if (turned) p = {p.y, page.size.x - p.x};
  }
  return line;
}

void check_reach(const Box& box, std::string_view what, const PlotterSettings& settings) {
  const auto model = static_cast<std::size_t>(settings.model);
  const Point travel = travels.at(model);
  if (reaches(travel, box)) return;
  throw InputError(
      fmt::format("{} spans {:.2f} to {:.2f} mm by {:.2f} to {:.2f} mm from home, and the {} "
                  "model travels {:g} by {:g} mm; {}",
                  what, box.low.x, box.high.x, box.low.y, box.high.y, names(Model{})[model],
                  travel.x, travel.y, way_to_reach(box)));
}

void check_plottable(const Drawing& drawing, const PlotterSettings& settings) {
  Box reach;
  for (const Layer& layer : drawing.layers) {
    if (layer.strokes.empty()) continue;
    if (std::abs(with_pen(settings, layer.pen).height - settings.up_height) < 1) {
      throw InputError(fmt::format(
          "the pen \"{}\" would never lift, since its height is plotter.up_height; change either",
          one_line(layer.pen.name)));
    }
    const Box ink = bounds(layer.strokes);
    for (const Point corner : on_bed({ink.low, ink.high}, layer.pen.offset, drawing.page, settings))
      reach.include(corner);
  }
  if (reach.low.x <= reach.high.x) check_reach(reach, "the ink", settings);
}

}  // namespace inkfield
