#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry/ink_mask.h"
#include "geometry/ruler.h"
#include "geometry/shapes.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

constexpr double samples_across_nib = 8;

/// A sliver at the nib's very edge may be dry: a sixth of its width.
bool is_covered(const InkMask& ink, const Ruler::Place& place, double width) {
  const Point across = quarter_turn(place.heading) * width;
  return std::ranges::all_of(std::array{0.33, -0.33, 0.0, 0.16, -0.16}, [&](double share) {
    return ink.has_ink(place.position + across * share);
  });
}

/// The stretches of a stroke that add ink, in mm along it. They are drawn on `ink` as it goes,
/// since a stroke may cover itself.
std::vector<Stretch> needed_stretches(Ruler& ruler, InkMask& ink, double width,
                                      double lift_cost_mm) {
  constexpr std::size_t lag = 3;  // samples; any nearer, and the nib's own ink would be under it
  const auto paces = static_cast<std::size_t>(std::ceil(ruler.length() / (width / 2)));
  const auto mm = [&](std::size_t sample) {
    return sample >= paces ? ruler.length() : static_cast<double>(sample) * width / 2;
  };
  std::vector<Stretch> needed;
  std::vector<std::pair<Point, bool>> samples;  // each place, and whether it adds ink
  for (std::size_t sample = 0; sample <= paces + lag; ++sample) {
    if (sample > lag) {
      const auto& [from, from_adds] = samples[sample - lag - 1];
      const auto& [to, to_adds] = samples[sample - lag];
      if (from_adds || to_adds) ink.draw({from, to}, width);
    }
    if (sample > paces) continue;
    const Ruler::Place place = ruler.at(mm(sample));
    samples.emplace_back(place.position, !is_covered(ink, place, width));
    if (!samples.back().second) continue;
    const Stretch around{mm(std::max<std::size_t>(sample, 1) - 1), mm(sample + 1)};
    if (needed.empty() || around.enter - needed.back().leave > lift_cost_mm)
      needed.push_back(around);
    needed.back().leave = around.leave;
  }
  return needed;
}

void skip_in_layer(Layer& layer, const Canvas& canvas, double lift_cost_mm) {
  const double width = layer.pen.width;
  InkMask ink({canvas.box.grown(width), false}, width / samples_across_nib);
  if (ink.pitch() > width / 4) return;  // the page is too large to tell what so fine a pen covers

  // The longest go first and stay whole, so that what is cut up or dropped is the short ones.
  std::vector<std::pair<double, std::size_t>> by_length;
  for (const Polyline& stroke : layer.strokes)
    by_length.emplace_back(-length(stroke), by_length.size());
  std::ranges::sort(by_length);
  std::vector<std::vector<Polyline>> parts(layer.strokes.size());
  for (const auto& [unused, i] : by_length) {
    if (is_dot(layer.strokes[i])) {
      parts[i].push_back(layer.strokes[i]);
      continue;
    }
    Ruler ruler(layer.strokes[i]);
    for (const auto& [from, to] : needed_stretches(ruler, ink, width, lift_cost_mm)) {
      parts[i].push_back(ruler.slice(from, to, canvas));
    }
  }
  layer.strokes.clear();
  for (auto& of_stroke : parts) std::ranges::move(of_stroke, std::back_inserter(layer.strokes));
}

}  // namespace

Drawing skip_inked(Drawing drawing, double lift_cost_mm) {
  for (Layer& layer : drawing.layers) skip_in_layer(layer, drawing.page.canvas, lift_cost_mm);
  return drawing;
}

}  // namespace inkfield
