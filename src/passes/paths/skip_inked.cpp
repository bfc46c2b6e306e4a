// Two rounds. The first lays the strokes down, longest first, each less what is already covered.
// The second takes them up, shortest first, wherever those laid since have covered them in turn.

#include <algorithm>
#include <vector>

#include "geometry/shapes.h"
#include "paths/ink/fragment.h"
#include "paths/ink/pen_cover.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

/// The middle of the nib that must meet bare paper. A sliver beside that may stay dry.
constexpr double telling_nib_share = 0.76;

/// Lays the parts of a fragment that add ink, and adds them to `kept`. The pen stays down over
/// covered stretches that are quicker to draw than to lift over.
void lay_needed(const Fragment& fragment, PenCover& cover, double lift_cost_mm,
                std::vector<Fragment>& kept, const Progress& progress) {
  bool is_down = false;
  Fragment covered = fragment;  // since the last pace that was needed
  const auto draw_through = [&](StrokePosition end) {
    covered.end = end;
    each_pace(covered, [&](Segment segment, auto... /*positions*/) { cover.lay(segment); });
    kept.back().end = covered.first = end;
    kept.back().length_mm += std::exchange(covered.length_mm, 0);
  };
  each_pace(fragment, [&](Segment segment, StrokePosition start, StrokePosition end) {
    progress.check();
    const double mm = distance(segment.from, segment.to);
    if (cover.bare_mm2(segment, telling_nib_share) == 0) {
      covered.length_mm += mm;
      return;
    }
    if (!std::exchange(is_down, true) || covered.length_mm > lift_cost_mm) {
      covered = {fragment.pen, fragment.stroke, fragment.pace_mm, start, start};
      kept.push_back(covered);
    }
    covered.length_mm += mm;
    draw_through(end);
  });
  // The nib's own round end covers the last few tiny segments of a line.
  if (is_down && covered.length_mm < fragment.pace_mm) draw_through(fragment.end);
}

enum class Round : std::uint8_t { laying_down, taking_up };

std::vector<Fragment> skip_round(const std::vector<Fragment>& fragments, PenCover& cover,
                                 double lift_cost_mm, Round round, const Progress& progress) {
  double all_mm = 0;
  for (const Fragment& fragment : fragments) all_mm += fragment.length_mm;
  double done_mm = 0;
  std::vector<Fragment> kept;
  for (const Fragment& fragment : fragments) {
    progress.report(done_mm / std::max(all_mm, 1.0));
    done_mm += fragment.length_mm;
    const auto lay_whole = [&](int change) {
      each_pace(fragment, [&](Segment segment, auto... /*positions*/) {
        progress.check();
        cover.lay(segment, change);
      });
    };
    if (is_dot(*fragment.stroke)) {
      if (round == Round::laying_down) lay_whole(1);
      kept.push_back(fragment);
      continue;
    }
    if (round == Round::taking_up) lay_whole(-1);
    lay_needed(fragment, cover, lift_cost_mm, kept, progress);
  }
  return kept;
}

}  // namespace

Drawing skip_inked(Drawing drawing, double lift_cost_mm, const Progress& progress) {
  const std::vector<Fragment> strokes = whole_strokes(drawing, 1, progress);
  const std::vector<Progress> shares = layer_shares(drawing, progress);
  std::vector<std::vector<Fragment>> by_pen(shares.size());
  for (const Fragment& stroke : strokes) by_pen[stroke.pen].push_back(stroke);

  std::vector<Fragment> kept;
  for (std::size_t pen = 0; pen < shares.size(); ++pen) {
    const Layer& layer = drawing.layers[pen];
    std::vector<Fragment>& own = by_pen[pen];
    if (!own.empty() && PenCover::can_sample(layer)) {
      PenCover cover(layer);
      own = skip_round(own, cover, lift_cost_mm, Round::laying_down, shares[pen].step(0, 2));
      std::ranges::stable_sort(own, progress.less(), &Fragment::length_mm);
      own = skip_round(own, cover, lift_cost_mm, Round::taking_up, shares[pen].step(1, 2));
    }
    kept.insert(kept.end(), own.begin(), own.end());
  }
  return drawing_from(std::move(kept), drawing, progress);
}

}  // namespace inkfield
