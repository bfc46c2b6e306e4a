// Translucent fills that lie on other fills, such as a logo's highlights and shadows.

#include <algorithm>
#include <cmath>
#include <ranges>

#include "compose/ink.h"
#include "geometry/box_tree.h"
#include "geometry/mask.h"

namespace inkfield {
namespace {

/// Of the shapes below a fill, only this many are looked at, so that a pile is no slower than that.
constexpr std::size_t most_searched = 100;
/// Less of a fill's area than this is taken for none of it.
constexpr double least_share = 0.01;

double square_mm_of(const Rings& area) {
  double sum = 0;
  for (const Segment edge : edges_of(area)) sum += cross(edge.from, edge.to) / 2;
  return std::abs(sum);
}

/// Whether `tint` would look lighter on this colour than a translucent ink of its colour does.
bool lightens(const Paint& tint, Color below) {
  const Color own = tint.color;
  return tint.alpha * std::max({own.red() * (1 - below.red()), own.green() * (1 - below.green()),
                                own.blue() * (1 - below.blue())}) >
         0.03;
}

struct Underlay {
  std::optional<std::size_t> whole;  // the opaque fill that is all there is under a tint
  bool is_lightened = false;         // some ink under it
};

Underlay underlay_of(Inking& inking, std::size_t tint, const std::vector<std::size_t>& below) {
  const std::vector<SvgShape>& shapes = inking.picture.shapes;
  const Rings& area = inking.area(tint);
  const SharedPolygon polygon = polygon_of(area);
  Underlay underlay;
  if (!polygon) return underlay;
  bool is_first = true;
  for (const std::size_t i : below | std::views::reverse | std::views::take(most_searched)) {
    const SvgShape& shape = shapes[i];
    const Progress& progress = *inking.progress;
    const double share =
        shape.is_fill()
            ? square_mm_of(intersection(area, inking.area(i), progress)) / square_mm_of(area)
            : 0;
    const bool overlaps =
        shape.is_fill()
            ? share > least_share
            : !masked(shape.lines, {polygon, true, OnOutline::dropped}, 0.05, progress).empty();
    if (!overlaps) continue;
    const bool is_backdrop =
        share > 1 - least_share && shape.is_opaque && shape.isolated_group == 0;
    if (!inking.is_blank(shape)) {
      if (is_backdrop && is_first) underlay.whole = i;
      underlay.is_lightened = lightens(shapes[tint].paint, shape.paint.color);
    }
    if (is_backdrop || underlay.is_lightened) break;
    is_first = false;
  }
  return underlay;
}

bool is_tint(const SvgShape& shape) {
  return shape.is_fill() && !shape.lines.empty() && shape.paint.alpha < opaque_alpha &&
         shape.paint.kind != Paint::Kind::unknown;
}

}  // namespace

void mix_tints(Inking& inking) {
  std::vector<SvgShape>& shapes = inking.picture.shapes;
  if (std::ranges::none_of(shapes, is_tint)) return;
  std::vector<std::size_t> seen;
  std::vector<Box> boxes;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Box box = inking.within_reach(bounds(shapes[i].lines));
    if (box.is_empty()) continue;
    seen.push_back(i);
    boxes.push_back(box);
  }
  const BoxTree tree(boxes);
  // The shapes of a translucent group all tint what is under the group, and not each other.
  std::map<std::size_t, std::pair<std::size_t, Color>>
      mixed;  // each one's isolated group and backdrop
  for (std::size_t own = 0; own < seen.size(); ++own) {
    SvgShape& tint = shapes[seen[own]];
    if (!is_tint(tint)) continue;
    inking.progress->check();
    std::vector<std::size_t> below;
    tree.each_near(boxes[own], [&](std::size_t i) {
      if (i < own && boxes[i].meets(boxes[own])) below.push_back(seen[i]);
    });
    if (below.empty()) continue;
    const auto [whole, is_lightened] = underlay_of(inking, seen[own], below);
    if (!whole || !(inking.settings->hide || tint.is_faint)) {
      note(inking.picture.losses, is_lightened,
           "translucent fills drawn in an ink of their own, which only darkens the inks below");
      continue;
    }
    const bool is_sibling =
        tint.is_opaque && mixed.contains(*whole) && mixed[*whole].first == tint.isolated_group;
    const Color backdrop = is_sibling ? mixed[*whole].second : shapes[*whole].paint.color;
    mixed[seen[own]] = {tint.isolated_group, backdrop};
    tint.paint = {{blended(tint.paint, backdrop)}, tint.paint.kind};
    tint.is_opaque = true;
    tint.isolated_group = 0;
  }
}

}  // namespace inkfield
