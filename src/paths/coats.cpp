#include "paths/coats.h"

namespace inkfield {

Coats measure_coats(const Drawing& drawing) {
  Coats coats{SquareMap(drawing.page.size), WindowMap(drawing.page.size)};
  for (const Layer& layer : drawing.layers) {
    for (const Polyline& stroke : layer.strokes) {
      walk_cells(stroke, [&](const Visit& visit) {
        coats.depth.values[coats.depth.index(visit.column, visit.row)] +=
            static_cast<float>(depth_of(visit, layer.pen));
        const std::uint32_t load = Window::load_of(visit);
        for (Window* const window : coats.windows.round(visit)) window->add(load);
      });
    }
  }
  return coats;
}

SquareMap worst_coats(const Drawing& drawing) {
  Coats coats = measure_coats(drawing);
  coats.windows.each([&](std::size_t column, std::size_t row, const Window& window) {
    if (window.load == 0) return;
    float& worst = coats.depth.values[coats.depth.index(column, row)];
    worst = std::max(worst, static_cast<float>(window.retraces()));
  });
  return std::move(coats.depth);
}

double peak_coats(const Drawing& drawing) { return std::ranges::max(worst_coats(drawing).values); }

}  // namespace inkfield
