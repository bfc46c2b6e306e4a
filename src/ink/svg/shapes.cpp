#include "svg/shapes.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace inkfield {
namespace {

/// Rounding in a file leaves a clip this far short of what it is meant to hold.
constexpr double clip_slack_mm = 0.001;

bool leaves_whole(const SvgClip& clip, const Box& box) {
  const Box& own = clip.area->box();
  return own.grown(clip_slack_mm).encloses(box) && is_rectangle_over(clip.area->rings(), own);
}

struct Painted {
  Rings ink;
  Rings covered;  // by ink or by what erases it
};

/// Paints each half, and then one over the other, so that no ring is worked on more than log n
/// times.
Painted painted(std::span<const Coat> coats, const Progress& progress) {
  if (coats.size() == 1) return {coats[0].is_ink ? coats[0].area : Rings{}, coats[0].area};
  Painted below = painted(coats.first(coats.size() / 2), progress);
  Painted above = painted(coats.subspan(coats.size() / 2), progress);
  append(below.covered, above.covered);
  // The upper ink counts twice, to outweigh its own cover.
  append(below.ink, above.ink);
  append(below.ink, above.ink);
  for (Polyline& ring : above.covered) std::ranges::reverse(ring);
  append(below.ink, above.covered);
  return {filled(below.ink, FillRule::positive, progress),
          filled(below.covered, FillRule::positive, progress)};
}

}  // namespace

bool may_cut(const SvgClip* clip, const Box& box) {
  return clip != nullptr && (!leaves_whole(*clip, box) || may_cut(clip->outer.get(), box));
}

std::vector<Polyline> clipped(std::vector<Polyline> lines, const SvgClip* clip,
                              const Progress& progress) {
  for (; clip != nullptr; clip = clip->outer.get()) {
    if (!leaves_whole(*clip, bounds(lines)))
      lines = masked(std::move(lines), {clip->area, true, OnOutline::kept}, 0, progress);
  }
  return lines;
}

Rings area_of(const SvgShape& fill, const Box& reach, const Progress& progress) {
  Rings area = filled(cropped(fill.lines, reach), fill.rule, progress);
  for (const SvgClip* clip = fill.clip.get(); clip != nullptr; clip = clip->outer.get()) {
    if (!leaves_whole(*clip, bounds(area)))
      area = intersection(std::move(area), clip->area->rings(), progress);
  }
  return area;
}

bool is_rectangle_over(const std::vector<Polyline>& lines, const Box& box) {
  if (lines.size() != 1 || lines[0].size() < 4 || lines[0].size() > most_rectangle_points)
    return false;
  const Box own = bounds(lines[0]);
  double area = 0;
  for (std::size_t i = 0; i < lines[0].size(); ++i) {
    const auto [from, to] = edge_of(lines[0], i);
    area += cross(from - own.low, to - own.low) / 2;
  }
  return own.encloses(box) && std::abs(std::abs(area) / (own.size().x * own.size().y) - 1) < 1e-5;
}

Rings painted_area(const std::vector<Coat>& coats, const Progress& progress) {
  return coats.empty() ? Rings{} : painted(coats, progress).ink;
}

Pen pen_like(Color color, double width_mm, double opacity) {
  return {{},
          color,
          std::fmin(std::fmax(std::round(width_mm * 1e4) / 1e4, 0.01), 50),
          std::max(opacity, 0.01),
          {}};
}

}  // namespace inkfield
