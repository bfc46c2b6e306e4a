#include "machine/bed.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/text.h"
#include "machine/gcode_machine.h"

namespace inkfield {
namespace {

/// The machine's coordinates for a point of a sheet that has a corner at the origin.
Point from_origin(Point p, Point page_mm, const Bed& bed) {
  if (bed.origin >= BedCorner::top_right) p.x -= page_mm.x;
  if (bed.origin == BedCorner::bottom_left || bed.origin == BedCorner::bottom_right)
    p.y -= page_mm.y;
  const std::array along{p.x, -p.x, -p.y, p.y};  // each BedDirection
  return {along.at(static_cast<std::size_t>(bed.axes.x)),
          along.at(static_cast<std::size_t>(bed.axes.y))};
}

/// The box, with each axis counted from the origin into the bed.
Box inward(const Box& box, const Bed& bed) {
  const Point sign = inward_signs(bed);
  return bounds_of(Segment{{box.low.x * sign.x, box.low.y * sign.y},
                           {box.high.x * sign.x, box.high.y * sign.y}});
}

constexpr double file_rounding_mm = 0.002;

std::string way_to_reach(const Box& span, const MachineProfile& machine) {
  if (std::min(span.low.x, span.low.y) < -file_rounding_mm)
    return "use a wider margin, or a smaller pen offset";
  const std::vector<std::string> models =
      models_that_travel(span.high - Point{file_rounding_mm, file_rounding_mm}, machine);
  return models.empty() ? "use a smaller page"
                        : "use a smaller page, or set plotter.model if your machine is one of: " +
                              joined(models, ", ");
}

Point required_travel(const Bed& bed) {
  if (bed.travel) return *bed.travel;
  throw InputError({.key = "gcode.travel"},
                   "the model grbl needs gcode.travel = [X, Y]: how far the carriage can go along "
                   "each axis, in mm");
}

}  // namespace

bool is_turned(const Page& page, const Bed& bed) {
  const Point travel = bed.travel.value_or(Point{});
  const double excess_width = (travel.x - travel.y) * (bed.axes.x <= BedDirection::left ? 1 : -1);
  return bed.may_turn_page && (page.size.y - page.size.x) * excess_width > 0;
}

std::string corner_at_home(const Page& page, const Bed& bed) {
  const std::size_t corner = static_cast<std::size_t>(bed.origin) + (is_turned(page, bed) ? 1 : 0);
  std::string name = names(BedCorner{}).at(corner % 4);
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::string home_corner(const Bed& bed) {
  constexpr std::array corners{"front left", "back left", "back right", "front right"};
  return corners.at((static_cast<std::size_t>(bed.origin) + (bed.is_seen_from_side ? 1 : 0)) % 4);
}

Point inward_signs(const Bed& bed) { return from_origin({1, 1}, {2, 2}, bed); }

Box reach_of(const Drawing& drawing, const Bed& bed) {
  Box reach;
  for (const Layer& layer : drawing.layers) {
    if (layer.strokes.empty()) continue;
    const Box ink = bounds(layer.strokes);
    for (const Point corner : on_bed({ink.low, ink.high}, layer.pen.offset, drawing.page, bed))
      reach.include(corner);
  }
  return reach;
}

Polyline on_bed(Polyline line, Point offset, const Page& page, const Bed& bed) {
  const bool turned = is_turned(page, bed);
  const Point page_mm = turned ? Point{page.size.y, page.size.x} : page.size;
  for (Point& p : line) {
    p += offset;
    p = from_origin(turned ? Point{p.y, page.size.x - p.x} : p, page_mm, bed);
  }
  return line;
}

void check_reach(const Box& box, std::string_view what, const MachineProfile& machine) {
  const Bed& bed = machine.bed;
  if (!bed.is_checked) return;
  const Point travel = required_travel(bed);
  const Box span = inward(box, bed);
  if (Box{home, travel}.grown(file_rounding_mm).encloses(span)) return;
  throw InputError(fmt::format(
      "{} spans {:.2f} to {:.2f} mm by {:.2f} to {:.2f} mm from home, and the {} "
      "model travels {:g} by {:g} mm; {}",
      what, span.low.x, span.high.x, span.low.y, span.high.y, name_of(machine.settings.model),
      travel.x, travel.y, way_to_reach(span, machine)));
}

void check_plottable(const Drawing& drawing, const MachineProfile& machine) {
  const PlotterSettings& settings = machine.settings;
  if (machine.gcode) check_lifts(*machine.gcode);
  for (const Layer& layer : drawing.layers) {
    if (layer.strokes.empty()) continue;
    if (std::abs(with_pen(machine, layer.pen).settings.height - settings.up_height) < 1) {
      throw InputError(fmt::format(
          "the pen \"{}\" would never lift, since its height is plotter.up_height; change either",
          one_line(layer.pen.name)));
    }
  }
  const Box reach = reach_of(drawing, machine.bed);
  if (reach.low.x <= reach.high.x) check_reach(reach, "the ink", machine);
}

}  // namespace inkfield
