#include "compose/layering.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace inkfield {
namespace {

/// What hiding leaves of a line is a crumb if it is shorter than this, or than five nibs.
constexpr double crumb_mm = 2;

void cut_layer(Layer& layer, const Mask& mask, double shortest_mm, const Progress& progress) {
  if (layer.strokes.empty()) return;
  layer.strokes = masked(std::move(layer.strokes), mask, shortest_mm, progress);
  layer.barriers.add(mask.area);
}

double widest_nib(const Drawing& ink) {
  double widest = 0;
  for (const Layer& layer : ink.layers) {
    if (!layer.strokes.empty()) widest = std::max(widest, layer.pen.width);
  }
  return widest;
}

}  // namespace

void apply_mask(Drawing& drawing, const Mask& mask, const Progress& progress) {
  for (Layer& layer : drawing.layers) cut_layer(layer, mask, 0, progress);
}

Silhouette silhouette_of(const Drawing& ink, double margin_mm, double solid_mm,
                         const Progress& progress) {
  std::vector<Polyline> lines;
  for (const Layer& layer : ink.layers) {
    for (const Polyline& stroke : layer.strokes) {
      progress.check();
      lines.push_back(stroke);
    }
  }
  const double nib = widest_nib(ink);
  return silhouette_of(lines, margin_mm + nib / 2, solid_mm + nib, progress);
}

Silhouette silhouette_of(const Drawing& ink, const Polygon& area, double margin_mm) {
  return {area.rings(), margin_mm + widest_nib(ink) / 2};
}

void hide(std::span<Drawing> behind, const Silhouette& silhouette, const Progress& progress) {
  std::map<double, SharedPolygon> by_nib;
  for (Drawing& drawing : behind) {
    for (Layer& layer : drawing.layers) {
      if (layer.strokes.empty()) continue;
      const double nib = layer.pen.width;
      if (!by_nib.contains(nib))
        by_nib[nib] =
            polygon_of(grown(silhouette.outline, silhouette.growth_mm + nib / 2, progress));
      if (by_nib[nib])
        cut_layer(layer, {by_nib[nib], false}, std::max(crumb_mm, 5 * nib), progress);
    }
  }
}

void gather(Drawing& whole, std::span<Drawing> parts) {
  for (Drawing& part : parts) {
    for (std::size_t i = 0; i < part.layers.size(); ++i) {
      Layer& layer = whole.layers[i];
      if (part.layers[i].strokes.empty()) continue;
      std::vector<Polyline> strokes = std::exchange(part.layers[i].strokes, {});
      std::ranges::move(strokes, std::back_inserter(layer.strokes));
      layer.barriers.add(part.layers[i].barriers);
    }
  }
}

}  // namespace inkfield
