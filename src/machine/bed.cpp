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

/// In mm, for each Model but the last.
constexpr auto travels = std::to_array<Point>({{300, 218},
                                               {430, 297},
                                               {594, 432},
                                               {864, 594},
                                               {595, 218},
                                               {160, 101.6},
                                               {190, 140},
                                               {210, 297},
                                               {297, 420}});

struct Bed {
  std::optional<Point> travel;  // along its own axes
  BedCorner origin = BedCorner::top_left;
  BedAxes axes{BedDirection::right, BedDirection::down};
};

Bed bed_of(const PlotterSettings& settings) {
  const auto model = static_cast<std::size_t>(settings.model);
  if (!speaks_grbl(settings.model)) return {travels.at(model)};
  const Bed own =
      settings.model == Model::grbl
          ? Bed{{}, BedCorner::bottom_left, {BedDirection::right, BedDirection::up}}
          : Bed{travels.at(model), BedCorner::top_left, {BedDirection::up, BedDirection::left}};
  const GcodeSettings& given = settings.gcode;
  return {given.travel ? given.travel : own.travel, given.origin.value_or(own.origin),
          given.axes.value_or(own.axes)};
}

/// The machine's coordinates for a point of a sheet that has a corner at the origin.
Point from_origin(Point p, Point sheet, const Bed& bed) {
  if (bed.origin >= BedCorner::top_right) p.x -= sheet.x;
  if (bed.origin == BedCorner::bottom_left || bed.origin == BedCorner::bottom_right) p.y -= sheet.y;
  const std::array along{p.x, -p.x, -p.y, p.y};  // each BedDirection
  return {along.at(static_cast<std::size_t>(bed.axes.x)),
          along.at(static_cast<std::size_t>(bed.axes.y))};
}

/// The box, with each axis counted from the origin into the bed.
Box inward(const Box& box, const Bed& bed) {
  const Point sign = from_origin({1, 1}, {2, 2}, bed);
  return bounds_of(Segment{{box.low.x * sign.x, box.low.y * sign.y},
                           {box.high.x * sign.x, box.high.y * sign.y}});
}

bool reaches(Point travel, const Box& box) {
  constexpr double file_rounding_mm = 0.002;
  const Box bed = Box{home, travel}.grown(file_rounding_mm);
  return bed.encloses(box);
}

std::string way_to_reach(const Box& box, const PlotterSettings& settings) {
  const bool is_described = speaks_grbl(settings.model) && settings.gcode.travel;
  std::vector<std::string> models;
  for (std::size_t i = 0; i < travels.size() && !is_described; ++i) {
    if (speaks_grbl(static_cast<Model>(i)) == speaks_grbl(settings.model) &&
        reaches(travels.at(i), box))
      models.emplace_back(names(Model{}).at(i));
  }
  if (!models.empty()) {
    return fmt::format("use a smaller page, or set plotter.model if your machine is one of: {}",
                       joined(models, ", "));
  }
  return box.low.x < 0 || box.low.y < 0 ? "use a wider margin, or a smaller pen offset"
                                        : "use a smaller page";
}

Point required_travel(const Bed& bed) {
  if (bed.travel) return *bed.travel;
  throw InputError({.key = "gcode.travel"},
                   "the model grbl needs gcode.travel = [X, Y]: how far the carriage can go along "
                   "each axis, in mm");
}

}  // namespace

bool is_turned(const Page& page, const PlotterSettings& settings) {
  const Bed bed = bed_of(settings);
  const Point travel = bed.travel.value_or(Point{});
  const double excess_width = (travel.x - travel.y) * (bed.axes.x <= BedDirection::left ? 1 : -1);
  return settings.rotate && (page.size.y - page.size.x) * excess_width > 0;
}

std::string corner_at_home(const Page& page, const PlotterSettings& settings) {
  const std::size_t corner =
      static_cast<std::size_t>(bed_of(settings).origin) + (is_turned(page, settings) ? 1 : 0);
  std::string name = names(BedCorner{}).at(corner % 4);
  std::ranges::replace(name, '_', ' ');
  return name;
}

Polyline on_bed(Polyline line, Point offset, const Page& page, const PlotterSettings& settings) {
  const Bed bed = bed_of(settings);
  const bool turned = is_turned(page, settings);
  const Point sheet = turned ? Point{page.size.y, page.size.x} : page.size;
  for (Point& p : line) {
    p += offset;
    p = from_origin(turned ? Point{p.y, page.size.x - p.x} : p, sheet, bed);
  }
  return line;
}

void check_reach(const Box& box, std::string_view what, const PlotterSettings& settings) {
  const Bed bed = bed_of(settings);
  const Point travel = required_travel(bed);
  const Box span = inward(box, bed);
  if (reaches(travel, span)) return;
  throw InputError(
      fmt::format("{} spans {:.2f} to {:.2f} mm by {:.2f} to {:.2f} mm from home, and the {} "
                  "model travels {:g} by {:g} mm; {}",
                  what, span.low.x, span.high.x, span.low.y, span.high.y,
                  names(Model{}).at(static_cast<std::size_t>(settings.model)), travel.x, travel.y,
                  way_to_reach(span, settings)));
}

void check_plottable(const Drawing& drawing, const PlotterSettings& settings) {
  if (speaks_grbl(settings.model)) check_lifts(gcode_machine(settings));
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
