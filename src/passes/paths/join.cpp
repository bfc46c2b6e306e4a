#include "paths/join.h"

#include <algorithm>
#include <utility>

#include "geometry/shapes.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

/// A line must not turn back on itself through a dot, as it would in a pile of them.
bool keeps_its_way(const Polyline& a, End a_end, const Polyline& b, End b_end) {
  const auto inward = [](const Polyline& stroke, End end) {
    return (stroke.back() - stroke.front()) * (is_tail(end) ? -1 : 1);
  };
  return !(is_dot(a) || is_dot(b)) || dot(inward(a, a_end), inward(b, b_end)) <= 0;
}

}  // namespace

std::vector<Polyline> joined_strokes(
    std::vector<Polyline> strokes, const Barriers& barriers, double gap, bool may_reverse,
    const std::function<bool(const Polyline&, End, const Polyline&, End)>& allows,
    const Progress& progress) {
  const Ends ends(strokes, may_reverse);
  Links links(ends.count(), no_end);
  link_greedily(
      ends, links, gap,
      [&](End a, End b) {
        // Dots stay dots, but the very short segments of a slow particle still make a line.
        constexpr double touching_mm = 0.0015;
        const Segment bridge{ends.places[a], ends.places[b]};
        const bool has_dot = is_dot(strokes[a / 2]) || is_dot(strokes[b / 2]);
        return (!has_dot || distance(bridge.from, bridge.to) < touching_mm) &&
               allows(strokes[a / 2], a, strokes[b / 2], b) && !barriers.block(bridge);
      },
      progress);

  std::vector<Polyline> chains;
  std::vector<End> entries;
  for (End first = 0; first < ends.count(); ++first) {
    if (links[first] != no_end || strokes[first / 2].empty() || (is_tail(first) && !may_reverse))
      continue;

    entries.clear();
    follow_chain(links, first, entries);
    Polyline& chain = chains.emplace_back();
    for (const End entry : entries) {
      progress.check();
      Polyline stroke = std::exchange(strokes[entry / 2], {});
      if (is_tail(entry)) std::ranges::reverse(stroke);
      const bool touches = !chain.empty() && chain.back() == stroke.front();
      chain.insert(chain.end(), stroke.begin() + (touches ? 1 : 0), stroke.end());
    }
    // A ring that is closed can start anywhere.
    const Segment seam{chain.back(), chain.front()};
    if (seam.from != seam.to && distance(seam.from, seam.to) <= gap && length(chain) > 10 * gap &&
        !barriers.block(seam)) {
      chain.push_back(seam.to);
    }
  }
  return chains;
}

Drawing join_strokes(Drawing drawing, double gap, bool may_reverse, const Progress& progress) {
  const std::vector<Progress> shares = layer_shares(drawing, progress);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    std::vector<Polyline>& strokes = drawing.layers[i].strokes;
    strokes = joined_strokes(std::move(strokes), drawing.layers[i].barriers, gap, may_reverse,
                             keeps_its_way, shares[i]);
  }
  return drawing;
}

}  // namespace inkfield
