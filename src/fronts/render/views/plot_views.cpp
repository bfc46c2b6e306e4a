// The views that show how a drawing will plot, whatever it came from.

#include <fmt/format.h>

#include "paths/ink/coats.h"
#include "render/views/sketch.h"
#include "render/views/views.h"

namespace inkfield {

Drawing travel_view(const Recipe* /*recipe*/, const Rendering& rendering,
                    const Progress& /*progress*/) {
  Drawing drawing = faded(rendering.drawing);
  Layer travel = layer_of("travel", 0xd92b1c, 0.25);
  Layer starts = layer_of("starts", 0x0a7d3c, 0.5);
  for (const Layer& layer : rendering.drawing.layers) {
    for (std::size_t i = 1; i < layer.strokes.size(); ++i)
      travel.strokes.push_back({layer.strokes[i - 1].back(), layer.strokes[i].front()});
    if (!layer.strokes.empty())
      starts.strokes.push_back(outline(Disc{layer.strokes.front().front(), 2}));
  }
  drawing.layers.insert(drawing.layers.end(), {travel, starts});
  return clip_to(std::move(drawing), rendering.drawing.page.whole());
}

Drawing coats_view(const Recipe* /*recipe*/, const Rendering& rendering, const Progress& progress) {
  constexpr std::size_t shades = 24;
  constexpr double tearing_coats = 20;
  const CoatMap map = worst_coats(rendering.drawing, progress.stage("counting ink"));
  Drawing drawing{rendering.drawing.page, {}};
  drawing.page.paper = {0xffffff};
  for (std::size_t shade = 0; shade < shades; ++shade)
    drawing.layers.push_back(
        layer_of("coats", heat(static_cast<double>(shade) / (shades - 1)).rgb, 0.6));
  for (std::size_t i = 0; i < map.coats.size(); ++i) {
    if (map.coats[i] == 0) continue;
    const std::size_t row = i / map.columns;
    const Point corner{static_cast<double>(i % map.columns), static_cast<double>(row)};
    const auto shade =
        static_cast<std::size_t>(std::min(map.coats[i] / tearing_coats, 1.0) * (shades - 1));
    drawing.layers[shade].strokes.push_back(
        outline(Box{corner, corner + Point{1, 1}}.grown(-0.22)));
  }
  add_legend(drawing, heat, fmt::format("peak {} coats.   0", std::ranges::max(map.coats)),
             fmt::format("{} or more", tearing_coats));
  return drawing;
}

}  // namespace inkfield
