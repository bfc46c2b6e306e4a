#include "paths/ink/fragment.h"

#include <algorithm>
#include <tuple>
#include "geometry/shapes.h"

namespace inkfield {
namespace {

Polyline points_of(const Fragment& fragment, const Drawing& drawing) {
  const Polyline& stroke = *fragment.stroke;
  const auto cut_at = [&](StrokePosition pace) {
    const Segment segment{stroke[pace.segment - 1], stroke[pace.segment]};
    const Point cut = pace_start(segment, pace.index, paces_in(segment, fragment.pace_mm));
    // No rounding may take a cut off the canvas, where only a caption lies.
    return drawing.page.canvas.contains(segment.from) ? drawing.page.canvas.nearest(cut) : cut;
  };
  Polyline points{cut_at(fragment.first)};
  for (std::size_t i = fragment.first.segment; i < fragment.end.segment; ++i)
    points.push_back(stroke[i]);
  if (fragment.end.index > 0) points.push_back(cut_at(fragment.end));
  return points;
}

}  // namespace

std::vector<Fragment> whole_strokes(const Drawing& drawing, double pace_nibs,
                                    const Progress& progress) {
  std::vector<std::pair<double, Fragment>> ranked;
  for (std::size_t pen = 0; pen < drawing.layers.size(); ++pen) {
    std::vector<Fragment> own;
    const double pace_mm = pace_of(drawing.layers[pen].pen, pace_nibs);
    for (const Polyline& stroke : drawing.layers[pen].strokes)
      own.push_back({pen, &stroke, pace_mm, {}, {stroke.size(), 0}, length(stroke)});
    std::ranges::stable_sort(own, progress.less(), [](const Fragment& f) { return -f.length_mm; });
    for (std::size_t i = 0; i < own.size(); ++i)
      ranked.emplace_back(static_cast<double>(i) / static_cast<double>(own.size()), own[i]);
  }
  std::ranges::stable_sort(ranked, progress.less(), &std::pair<double, Fragment>::first);
  std::vector<Fragment> all;
  all.reserve(ranked.size());
  for (const auto& [rank, fragment] : ranked) all.push_back(fragment);
  return all;
}

Drawing drawing_from(std::vector<Fragment> fragments, const Drawing& drawing,
                     const Progress& progress) {
  std::ranges::sort(fragments, progress.less(), [&](const Fragment& f) {
    return std::tuple(f.pen, f.stroke - drawing.layers[f.pen].strokes.data(), f.first);
  });
  Drawing thinned{drawing.page, {}};
  for (const Layer& layer : drawing.layers)
    thinned.layers.push_back({layer.pen, {}, layer.label, layer.barriers, layer.lettering});
  for (const Fragment& fragment : fragments) {
    progress.check();
    Polyline points = points_of(fragment, drawing);
    if (!is_speck(points) || points == *fragment.stroke)
      thinned.layers[fragment.pen].strokes.push_back(std::move(points));
  }
  return thinned;
}

}  // namespace inkfield
