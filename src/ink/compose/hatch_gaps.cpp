// No ink shows on a bolder one, so hatching must leave room for the fainter lines that lie on it.

#include <cmath>

#include "compose/ink.h"
#include "geometry/covers.h"
#include "geometry/stroke_area.h"

namespace inkfield {
namespace {

/// Colours are ranked this coarsely, which bounds the sets of lines that a hatch is cut by.
int boldness_of(const Inking& inking, const SvgShape& shape) {
  return static_cast<int>(64 * inking.contrast_of(blended(shape.paint, inking.paper)));
}

/// The gap is wider than the line, as the hatching pen's ink spreads past the ends of its lines.
double gap_mm(const Inking& inking, const SvgShape& stroke) {
  return stroke.width * inking.scale + inking.settings->hatch.pen_mm();
}

}  // namespace

void clear_hatch_under_faint_lines(Inking& inking) {
  const std::vector<SvgShape>& shapes = inking.picture.shapes;
  std::map<std::size_t, Box> faint;       // by shape
  std::map<int, std::vector<Box>> boxes;  // by boldness
  int boldest_hatch = 0;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const ShapeInk& ink = inking.inks[i];
    if (ink.empty()) continue;
    const int boldness = boldness_of(inking, shapes[i]);
    if (!ink.hatch.empty()) boldest_hatch = std::max(boldest_hatch, boldness);
    const bool clears =
        shapes[i].is_faint || (inking.settings->hide && shapes[i].paint.alpha >= opaque_alpha);
    if (shapes[i].is_fill() || !clears || boldness >= boldest_hatch) continue;
    faint[i] = inking.within_reach(bounds(ink.lines).grown(gap_mm(inking, shapes[i])));
    boxes[boldness].push_back(faint[i]);
  }
  if (faint.empty()) return;

  const Progress& progress = *inking.progress;
  const auto gap_of = [&](std::size_t i) {
    const StrokeStyle style{gap_mm(inking, shapes[i]), LineCap::round, LineJoin::round};
    return filled(cropped(stroke_area(inking.inks[i].lines, style, {}, progress), inking.reach),
                  FillRule::nonzero, progress);
  };
  std::map<int, Covers> gaps;
  for (const auto& [boldness, own] : boxes) gaps.try_emplace(boldness, own, gap_of, progress);
  for (std::size_t i = faint.rbegin()->first + 1; i-- > 0;) {
    progress.check();
    const int boldness = boldness_of(inking, shapes[i]);
    if (faint.contains(i)) gaps.at(boldness).add(i, faint[i]);
    std::vector<Polyline>& hatch = inking.inks[i].hatch;
    for (auto gap = gaps.begin(); gap != gaps.end() && gap->first < boldness; ++gap)
      hatch = gap->second.uncovered(std::move(hatch), OnOutline::dropped);
  }
}

}  // namespace inkfield
