#include <iterator>

#include "core/error.h"
#include "core/limits.h"
#include "geometry/hatch.h"
#include "geometry/thinner.h"

namespace inkfield {
namespace {

/// Starts a ring at its point nearest to `p`, and closes it.
Polyline ring_from(const Polyline& ring, Point p) {
  std::size_t best = 0;
  const auto nearest = [&](std::size_t i) { return nearest_on(edge_of(ring, i), p); };
  for (std::size_t i = 1; i < ring.size(); ++i) {
    if (distance(nearest(i), p) < distance(nearest(best), p)) best = i;
  }
  Polyline loop{nearest(best)};
  for (std::size_t i = 1; i <= ring.size(); ++i) loop.push_back(ring[(best + i) % ring.size()]);
  loop.push_back(nearest(best));
  return loop;
}

/// The middle of a ring's longest side, from where the next ring is most surely one spacing away.
Point calmest_point_of(const Polyline& ring) {
  const Segment longest = std::ranges::max(
      edges_of({ring}), {}, [](Segment edge) { return distance(edge.from, edge.to); });
  return mix(longest.from, longest.to, 0.5);
}

}  // namespace

std::vector<Polyline> inward_hatching(const Rings& area, double inset, double spacing,
                                      bool is_linked, const Progress& progress) {
  std::vector<Polyline> strokes;
  std::vector<std::size_t> open;  // the strokes that end on the level before
  std::size_t points = 0;
  for (Rings level = grown(area, -inset, progress); !level.empty();
       level = grown(filled(level, FillRule::nonzero, progress), -spacing, progress)) {
    std::vector<std::size_t> reached;
    for (Polyline& ring : level) {
      progress.check();
      ring.push_back(ring.front());
      ring = thinned(ring, 0.001);  // or each level would have more corners than the last
      ring.pop_back();
      if (ring.size() < 3) continue;
      const Box near = bounds(ring).grown(1.5 * spacing);
      const auto earlier = std::ranges::find_if(open, [&](std::size_t i) {
        const Point end = strokes[i].back();
        return near.contains(end) && distance(ring_from(ring, end).front(), end) < 1.5 * spacing;
      });
      if (earlier == open.end()) {
        reached.push_back(strokes.size());
        strokes.push_back(ring_from(ring, calmest_point_of(ring)));
      } else {
        std::ranges::copy(ring_from(ring, strokes[*earlier].back()),
                          std::back_inserter(strokes[*earlier]));
        reached.push_back(*earlier);
        open.erase(earlier);
      }
    }
    std::erase_if(level, [](const Polyline& ring) { return ring.size() < 3; });
    points += vertex_count(level);
    if (points > limits::outline_pieces)
      throw InputError("its hatching has over 4 million points; widen the spacing");
    if (is_linked) open = std::move(reached);
  }
  return strokes;
}

std::vector<Polyline> hatching_in(const HatchPattern& pattern, const Rings& area, double spacing,
                                  bool is_outlined, const Progress& progress) {
  constexpr double widest_hidden_step_mm = 0.35;  // a longer one shows as a rung
  if (pattern.inward)
    return inward_hatching(area, is_outlined ? spacing : spacing / 2, spacing,
                           pattern.zigzag && spacing <= widest_hidden_step_mm, progress);
  std::vector<Polyline> strokes;
  for (const double angle : pattern.angles())
    std::ranges::move(hatching(area, spacing, angle, pattern.zigzag, progress),
                      std::back_inserter(strokes));
  return strokes;
}

}  // namespace inkfield
