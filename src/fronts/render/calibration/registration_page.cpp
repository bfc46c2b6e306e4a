#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "render/calibration/legend.h"
#include "render/calibration/test_pages.h"

namespace inkfield {
namespace {

/// The tested pen's ticks are closer together than the first pen's by one step. So if it lands n
/// steps off, its tick n from the middle is the one in line.
constexpr double tick_pitch_mm = 2.5;
constexpr double vernier_step_mm = 0.05;
constexpr int most_steps = 20;
constexpr int least_steps = 8;

constexpr Point across_scale_mm{20, 19};  // the room for a scale of y, and for one of x

/// `along` is the unit vector of the axis that it measures.
void add_vernier(Layer& first, Layer& tested, Point middle, Point along, int steps) {
  const Point across{along.y, along.x};
  for (int k = -steps; k <= steps; ++k) {
    const bool is_labelled = k % 4 == 0;
    const double tick_mm = k == 0 ? 5 : 3;
    const Point foot = middle + along * (k * tick_pitch_mm);
    const Point other_foot = middle + along * (k * (tick_pitch_mm - vernier_step_mm));
    first.strokes.push_back(
        {foot, foot - across * (is_labelled ? std::max(4.0, tick_mm) : tick_mm)});
    tested.strokes.push_back({other_foot, other_foot + across * tick_mm});
    if (!is_labelled) continue;
    const std::string reading = k == 0 ? "0" : fmt::format("{:.1f}", k * vernier_step_mm);
    if (along.x > 0) {
      add_label(first, reading, foot - across * 5.8, 0.5);
    } else {
      add_label(first, reading, foot + Point{-5.8, legend_letter_mm / 2}, 1);
    }
  }
}

}  // namespace

Drawing registration_page(const Page& page, const std::vector<Pen>& pens) {
  if (pens.size() < 2)
    throw InputError("registration lines pens up with one another, and the config has only one");
  const Point scales = across_scale_mm * static_cast<double>(pens.size() - 1);
  constexpr double words_mm = 7 * legend_line_mm;
  constexpr double least_mm = 2 * least_steps * tick_pitch_mm + 10;
  const Box area = test_area(
      page, {std::max(130.0, least_mm + scales.x), words_mm + std::max(least_mm, scales.y)},
      {std::max(160.0, 115 + scales.x), infinity});
  Drawing drawing{page, {}};
  for (const Pen& pen : pens) drawing.layers.push_back({pen, {}});
  Layer& first = drawing.layers.front();
  const double top = 3 + add_paragraph(first,
                                       fmt::format("On each scale, find the two ticks that are "
                                                   "most nearly in line; a tick is 0.05 mm. That "
                                                   "is how far the pen lands from \"{}\": subtract "
                                                   "it from the x or y of the pen's offset. "
                                                   "If the long ticks are further apart than the "
                                                   "scale reads, measure their gap, subtract "
                                                   "that, and plot this again.",
                                                   short_name(first.pen)),
                                       area);
  const double length_mm = std::min(area.size().x - scales.x, area.high.y - top) - 10;
  const int steps = std::min(most_steps, static_cast<int>(length_mm / (2 * tick_pitch_mm)));
  const double half_mm = steps * tick_pitch_mm;
  for (std::size_t i = 1; i < pens.size(); ++i) {
    const Point before = across_scale_mm * static_cast<double>(i - 1);
    const Point x_middle{area.low.x + 4 + half_mm, top + before.y + 13};
    add_label(first, fmt::format("{}: x of {}", i + 1, short_name(pens[i])),
              {area.low.x, x_middle.y - 10});
    add_vernier(first, drawing.layers[i], x_middle, {1, 0}, steps);
    const Point y_middle{x_middle.x + half_mm + 5 + before.x + 15, top + 8 + half_mm};
    add_label(first, fmt::format("{}: y", i + 1), {y_middle.x, top + 3}, 0.5);
    add_vernier(first, drawing.layers[i], y_middle, {0, 1}, steps);
  }
  return drawing;
}

}  // namespace inkfield
