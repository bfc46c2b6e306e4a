#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/calibration/legend.h"
#include "render/calibration/test_pages.h"

namespace inkfield {
namespace {

constexpr int rung_count = 8;

std::vector<int> without_repeats(std::vector<int> values) {
  const auto repeats = std::ranges::unique(values);
  values.erase(repeats.begin(), repeats.end());
  return values;
}

std::vector<int> speeds_to_try(const MachineProfile& machine) {
  const double top = machine.top_pen_speed;
  std::vector<int> speeds;
  for (const double step : {10, 18, 25, 35, 50, 70, 90, 110})
    speeds.push_back(std::max(1, static_cast<int>(top * step / 110)));
  return without_repeats(speeds);
}

/// From the lightest.
std::vector<int> heights_to_try(const MachineProfile& machine) {
  if (machine.heights == HeightRange::none) return {};
  const PlotterSettings& lift = machine.settings;
  std::vector<int> heights;
  for (int i = 0; i < rung_count; ++i) {
    const double share_of_lift =
        machine.heights == HeightRange::lighter ? 0.7 - 0.1 * i : (4.0 - i) / 6;
    const double height =
        std::clamp(std::round(std::lerp(lift.height, lift.up_height, share_of_lift)), 0.0, 100.0);
    if (std::abs(height - lift.up_height) >= 1) heights.push_back(static_cast<int>(height));
  }
  return without_repeats(heights);
}

/// A straight run, long enough to reach the speed, and then corners and loops.
Polyline speed_rung(const Box& box) {
  const double y = box.center().y;
  const double radius = std::min(box.size().y * 0.35, 2.0);
  double x = box.high.x - 11 * radius;
  Polyline line{{box.low.x, y}, {x, y}};
  for (const double side : {-1, 1, -1, 1, 0})
    line.push_back({x += radius * 0.8, y + side * radius});
  for (int degrees = 0; degrees <= 900; degrees += 10) {
    const Point round = direction(degrees) * radius;
    line.push_back({x + radius + 5 * radius * degrees / 900 - round.x, y - round.y});
  }
  return line;
}

/// Dashes show how the pen lands, and the line whether it stays down.
std::vector<Polyline> height_rung(const Box& box) {
  const double y = box.center().y;
  std::vector<Polyline> lines;
  for (const double x : {0, 3, 6, 9})
    lines.push_back({{box.low.x + x, y}, {box.low.x + x + 1.5, y}});
  lines.push_back({{box.low.x + 12, y}, {box.high.x, y}});
  return lines;
}

/// Adds a rung's label to the first layer, and a layer for the rung itself. Returns the rung's box.
Box add_rung(Drawing& drawing, const Box& ladder, std::size_t index, const std::string& kind,
             int value) {
  const double pitch = std::min(8.0, ladder.size().y / rung_count);
  const double top = ladder.low.y + pitch * static_cast<double>(index);
  add_label(drawing.layers.front(), std::to_string(value),
            {ladder.low.x + 6.5, top + (pitch + legend_letter_mm) / 2}, 1);
  Pen pen = drawing.layers.front().pen;
  pen.name = fmt::format("{} at {} {}", pen.name, kind, value);
  pen.codes = {.height = pen.codes.height, .speed = pen.codes.speed};
  drawing.layers.push_back({pen, {}, "1 " + pen.name});
  return {{ladder.low.x + 9, top}, {ladder.high.x, top + pitch}};
}

void add_swatches(Layer& layer, const Box& row) {
  const double pitch = row.size().x / rung_count;
  double left = row.low.x;
  for (const double share : {0.5, 0.67, 0.83, 1.0, 1.17, 1.33, 1.67, 2.0}) {
    const double spacing = std::max(0.02, std::round(layer.pen.width * share * 100) / 100);
    const double right = left + std::min(12.0, pitch - 3);
    for (int i = 0; i * spacing <= row.size().y - legend_line_mm; ++i) {
      const double y = row.low.y + i * spacing;
      layer.strokes.push_back({{i % 2 == 0 ? left : right, y}, {i % 2 == 0 ? right : left, y}});
    }
    add_label(layer, fmt::format("{:.2f}", spacing), {(left + right) / 2, row.high.y - 0.2}, 0.5);
    left += pitch;
  }
}

}  // namespace

Drawing pen_test_page(const Page& page, const Pen& pen, const MachineProfile& machine) {
  const Box area = test_area(page, {130, 80}, {220, 125});
  Layer words{pen, {}, "1 " + pen.name};
  const double top =
      2 + add_paragraph(words, fmt::format("Settings for the pen \"{}\"", short_name(pen)), area);
  const Box left{{area.low.x, top}, {area.center().x - 4, area.high.y}};
  const Box right{{area.center().x + 4, top}, area.high};
  const std::vector<int> heights = heights_to_try(machine);
  const double ladders_top =
      1 +
      std::max(add_paragraph(
                   words, "SPEED: take the last line that is solid, with clean corners and loops.",
                   left),
               add_paragraph(
                   words,
                   heights.empty()
                       ? "HEIGHT: this machine's lift has no heights to try."
                       : "HEIGHT: find the first line that is whole, and take the one after it.",
                   right));
  const double swatches_top = area.high.y - 11;
  const double ladders_bottom =
      std::min(ladders_top + 8 * rung_count, swatches_top - 2 * legend_line_mm - 3);
  const double row_top =
      2 + add_paragraph(words, "WIDTH: the widest spacing, in mm, at which no paper shows.",
                        {{area.low.x, ladders_bottom + 3}, area.high});
  add_swatches(words, {{area.low.x, row_top}, {area.high.x, row_top + 11}});

  Drawing drawing{page, {std::move(words)}};
  const std::vector<int> speeds = speeds_to_try(machine);
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    const Box rung = add_rung(drawing, {{left.low.x, ladders_top}, {left.high.x, ladders_bottom}},
                              i, "speed", speeds[i]);
    drawing.layers.back().pen.codes.speed = speeds[i];
    drawing.layers.back().strokes = {speed_rung(rung)};
  }
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const Box rung = add_rung(drawing, {{right.low.x, ladders_top}, {right.high.x, ladders_bottom}},
                              i, "height", heights[i]);
    drawing.layers.back().pen.codes.height = heights[i];
    drawing.layers.back().strokes = height_rung(rung);
  }
  return drawing;
}

}  // namespace inkfield
