#include "views/sketch.h"

#include <cmath>
#include <utility>

#include "geometry/curve.h"
#include "geometry/lettering.h"
#include "geometry/shapes.h"

namespace inkfield {

Layer layer_of(std::string name, std::uint32_t rgb, double width_mm) {
  return {{std::move(name), {rgb}, width_mm, 1, {}}, {}};
}

void add(Layer& layer, std::vector<Polyline> strokes) {
  for (Polyline& stroke : strokes) layer.strokes.push_back(std::move(stroke));
}

Polyline outline(const Box& box) {
  return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}, box.low};
}

Polyline outline(Disc disc) { return arc(disc, 0, 360, 0.01); }

Polyline outline(const Canvas& canvas) {
  return canvas.round ? outline(canvas.inner_disc()) : outline(canvas.box);
}

Color ramp(double share) {
  const auto channel = [&](double start, double middle, double end) {
    return static_cast<std::uint32_t>(
        std::lround(value_at({{0, start}, {0.5, middle}, {1, end}}, share)));
  };
  return {channel(20, 200, 250) << 16U | channel(30, 50, 185) << 8U | channel(140, 130, 30)};
}

void add_legend(Drawing& drawing, std::string_view first, std::string_view last) {
  const Point size = drawing.page.size;
  const double unit_mm = std::min(size.x, size.y) / 100;  // it grows with the sheet
  const Point end = size - Point{lettering_width(last, unit_mm) + 5 * unit_mm, 3.5 * unit_mm};
  const Point start = end - Point{30 * unit_mm, 0};
  constexpr int swatches = 48;
  for (int i = 0; i < swatches; ++i) {
    Layer swatch = layer_of("legend", ramp(i / (swatches - 1.0)).rgb, 1.2 * unit_mm);
    swatch.strokes.push_back(
        {mix(start, end, 1.0 * i / swatches), mix(start, end, (i + 1.0) / swatches)});
    drawing.layers.push_back(swatch);
  }
  Layer words =
      layer_of("legend", drawing.page.paper.green() > 0.5 ? 0x202020 : 0xe0e0e0, unit_mm / 8);
  add(words, lettering(first, start + Point{-1.5, 0.5} * unit_mm, unit_mm, 1));
  add(words, lettering(last, end + Point{1.5, 0.5} * unit_mm, unit_mm));
  drawing.layers.push_back(words);
}

void trim_to_sheet(Drawing& drawing) {
  const InkArea sheet{{{{}, drawing.page.size}, false}, {}};
  for (Layer& layer : drawing.layers) {
    for (const Polyline& stroke : std::exchange(layer.strokes, {}))
      draw_clipped(layer.strokes, stroke, sheet);
  }
}

}  // namespace inkfield
