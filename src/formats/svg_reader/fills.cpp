#include "formats/svg_reader/fills.h"

#include <algorithm>

#include <cmath>
#include <set>
#include <span>

namespace inkfield {
namespace {

/// Off-white counts as white.
bool looks_like(std::optional<Color> color, Color paper) {
  return color &&
         std::max({std::abs(color->red() - paper.red()), std::abs(color->green() - paper.green()),
                   std::abs(color->blue() - paper.blue())}) < 0.05;
}

struct Painted {
  Rings ink;
  Rings covered;  // by ink or by the paper's colour
};

/// Paints each half, and then one over the other, so that no ring is worked on more than log n
/// times.
Painted painted(std::span<const SvgFill> fills, Color paper, const Progress& progress) {
  if (fills.size() == 1) {
    const Rings area = filled(fills[0].rings, fills[0].rule, progress);
    return {looks_like(fills[0].color, paper) ? Rings{} : area, area};
  }
  Painted below = painted(fills.first(fills.size() / 2), paper, progress);
  Painted above = painted(fills.subspan(fills.size() / 2), paper, progress);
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

Color take_paper(std::vector<SvgFill>& fills) {
  Color paper{0xffffff};
  while (fills.size() > 1 && fills.front().is_backdrop) {
    paper = fills.front().color.value_or(paper);
    fills.erase(fills.begin());
  }
  // A logo that is all white is meant for dark paper.
  if (std::ranges::all_of(fills,
                          [&](const SvgFill& fill) { return looks_like(fill.color, paper); }))
    paper.rgb ^= 0x808080U;
  return paper;
}

std::size_t count_inks(const std::vector<SvgFill>& fills, Color paper) {
  std::set<std::uint32_t> inks;
  for (const SvgFill& fill : fills) {
    if (fill.color && !looks_like(fill.color, paper)) inks.insert(fill.color->rgb);
  }
  return inks.size();
}

Rings painted_area(const std::vector<SvgFill>& fills, Color paper, const Progress& progress) {
  return fills.empty() ? Rings{} : painted(fills, paper, progress).ink;
}

}  // namespace inkfield
