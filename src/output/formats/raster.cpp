#include "formats/raster.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/parallel.h"
#include "core/units.h"
#include "formats/painter.h"

namespace inkfield {
namespace {

/// The stretches of a stroke that come between two heights, in mm.
std::vector<Polyline> stretches_between(const Polyline& stroke, double top, double bottom) {
  std::vector<Polyline> stretches;
  bool is_open = false;
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    const auto [high, low] = std::minmax(stroke[i - 1].y, stroke[i].y);
    const bool was_open = std::exchange(is_open, low >= top && high <= bottom);
    if (is_open && !was_open) stretches.push_back({stroke[i - 1]});
    if (is_open) stretches.back().push_back(stroke[i]);
  }
  return stretches;
}

void paint_band(Image& image, Range rows, const Drawing& drawing, double pixels_per_mm,
                const std::function<void()>& after_stroke) {
  const auto top = static_cast<double>(rows.begin);
  const auto bottom = static_cast<double>(rows.end);
  const auto width = static_cast<int>(image.width);
  Painter painter(
      cairo_image_surface_create_for_data(image.row(rows.begin), CAIRO_FORMAT_RGB24, width,
                                          static_cast<int>(rows.size()), 4 * width),
      pixels_per_mm, {0, top});
  painter.fill(drawing.page.paper);
  for (const Layer& layer : drawing.layers) {
    painter.take(layer.pen);
    // Round joins take long to paint, and do not show in a line of a few pixels.
    cairo_set_line_join(painter.context(), layer.pen.width * pixels_per_mm < 3
                                               ? CAIRO_LINE_JOIN_BEVEL
                                               : CAIRO_LINE_JOIN_ROUND);
    for (const Polyline& stroke : layer.strokes) {
      const std::vector<Polyline> seen = stretches_between(
          stroke, top / pixels_per_mm - layer.pen.width, bottom / pixels_per_mm + layer.pen.width);
      if (!seen.empty()) painter.stroke_together(seen);
      after_stroke();
    }
  }
  painter.finish();
}

}  // namespace

Point size_in_pixels(const Page& page, double dpi) {
  const Point exact = page.size * (dpi / mm_per_inch);
  return {std::max(1.0, std::round(exact.x)), std::max(1.0, std::round(exact.y))};
}

Image rasterise(const Drawing& drawing, double dpi, const Progress& progress) {
  constexpr std::size_t bands = 8;  // the same for any number of threads
  const Point size = size_in_pixels(drawing.page, dpi);
  Image image{static_cast<std::size_t>(size.x), static_cast<std::size_t>(size.y), {}};
  image.pixels.resize(image.width * image.height);
  std::size_t strokes = 0;
  for (const Layer& layer : drawing.layers) strokes += layer.strokes.size();
  std::atomic<std::size_t> done = 0;
  const auto after_stroke = [&] { progress.report(++done, bands * strokes); };
  each_in_parallel(bands, 1, [&](std::size_t band) {
    const Range rows{image.height * band / bands, image.height * (band + 1) / bands};
    if (rows.size() > 0) paint_band(image, rows, drawing, dpi / mm_per_inch, after_stroke);
  });
  return image;
}

}  // namespace inkfield
