#include "formats/raster.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "core/units.h"
#include "formats/painter.h"

namespace inkfield {
namespace {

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
    for (const Polyline& stroke : layer.strokes) {
      const Box box = bounds(stroke).grown(layer.pen.width);
      if (box.high.y * pixels_per_mm >= top && box.low.y * pixels_per_mm <= bottom) {
        painter.stroke(stroke);
      }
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
  constexpr std::size_t bands = 4;  // the same for any number of threads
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
