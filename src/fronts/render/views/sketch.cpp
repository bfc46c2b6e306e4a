#include "render/views/sketch.h"

#include <cmath>
#include <utility>

#include "geometry/curve.h"
#include "geometry/shapes.h"
#include "text/lettering.h"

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

namespace {

Color gradient(Color start, Color middle, Color end, double share) {
  Color color;
  for (const auto channel : {&Color::red, &Color::green, &Color::blue}) {
    const double level = value_at(
        {{0, (start.*channel)()}, {0.5, (middle.*channel)()}, {1, (end.*channel)()}}, share);
    color.rgb = color.rgb << 8U | static_cast<std::uint32_t>(std::lround(255 * level));
  }
  return color;
}

}  // namespace

Color ramp(double share) { return gradient({0x141e8c}, {0xc83282}, {0xfab91e}, share); }

Color heat(double share) { return gradient({0xfdf3c0}, {0xe8452c}, {0x1a0510}, share); }

Drawing faded(Drawing drawing) {
  drawing.page.paper = {0xffffff};
  for (Layer& layer : drawing.layers)
    layer.pen = {layer.pen.name, {0xd4d4d4}, layer.pen.width, 1, {}};
  return drawing;
}

void add_legend(Drawing& drawing, Color (*colors)(double), std::string_view first,
                std::string_view last) {
  const Point size = drawing.page.size;
  const double unit_mm = std::min(size.x, size.y) / 100;  // it grows with the sheet
  const Point end = size - Point{lettering_width(last, unit_mm) + 5 * unit_mm, 3.5 * unit_mm};
  const Point start = end - Point{30 * unit_mm, 0};
  constexpr int swatches = 48;
  for (int i = 0; i < swatches; ++i) {
    Layer swatch = layer_of("legend", colors(i / (swatches - 1.0)).rgb, 1.2 * unit_mm);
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

}  // namespace inkfield
