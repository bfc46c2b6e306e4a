#include "views/report.h"

#include <utility>

#include "geometry/ink_mask.h"

namespace inkfield {
namespace {

void add(Figures& figures, const Layer& layer) {
  const Polyline* previous = nullptr;
  for (const Polyline& stroke : layer.strokes) {
    figures.strokes += 1;
    figures.points += stroke.size();
    figures.pen_down_mm += length(stroke);
    if (previous != nullptr) figures.pen_up_mm += distance(previous->back(), stroke.front());
    previous = &stroke;
  }
}

}  // namespace

Report measure(const Drawing& drawing, std::int64_t seed, std::string fingerprint) {
  Report report{seed, std::move(fingerprint), {}, {}};
  InkMask all_ink(drawing.page.canvas);
  for (const Layer& layer : drawing.layers) {
    InkMask ink(drawing.page.canvas);
    ink.draw(layer);
    all_ink.merge(ink);
    Figures own;
    own.coverage = ink.coverage();
    add(own, layer);
    add(report.all, layer);
    report.pens.emplace_back(layer.pen, own);
  }
  report.all.coverage = all_ink.coverage();
  return report;
}

}  // namespace inkfield
