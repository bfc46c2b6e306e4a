// Pairing up the ends as closely as possible is much easier than finding one way through them all,
// and the few rings that a pairing makes cost little to merge. Regular drawings such as hatching
// are the exception, so the plain greedy order and the given one compete with it.

#include "paths/order.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/parallel.h"
#include "geometry/shapes.h"
#include "paths/passes.h"
#include "paths/route.h"

namespace inkfield {
namespace {

/// Each end's `choices` cheapest links, from its bridges and its nearest ends.
std::vector<NearEnd> cheapest_links(const Ends& ends, std::span<const NearEnd> nearest,
                                    std::size_t choices, const Progress& progress) {
  const std::size_t given = nearest.size() / ends.count();
  std::vector<NearEnd> cheapest;
  for (End end = 0; end < ends.count(); ++end) {
    progress.check();
    const std::size_t first = cheapest.size();
    const auto own = [&] { return std::span(cheapest).subspan(first); };
    for (const auto list :
         {std::span(ends.costs->bridges).subspan(end * LinkCosts::choices, LinkCosts::choices),
          nearest.subspan(end * given, given)}) {
      for (const NearEnd near : list) {
        if (near.end != no_end && std::ranges::count(own(), near.end, &NearEnd::end) == 0)
          cheapest.push_back({near.end, static_cast<float>(ends.cost(end, near.end))});
      }
    }
    std::ranges::sort(own(), {}, [](NearEnd near) { return std::pair(near.distance, near.end); });
    cheapest.resize(first + choices);
  }
  return cheapest;
}

std::vector<End> given_order(const Ends& ends) {
  std::vector<End> heads;
  for (End head = 0; head < ends.count(); head += 2) heads.push_back(head);
  return heads;
}

std::vector<End> short_order(const Ends& ends, const OrderEffort& effort,
                             const Progress& progress) {
  std::vector<End> all(ends.count());
  std::iota(all.begin(), all.end(), End{0});
  std::vector<NearEnd> nearest =
      nearest_ends(ends, all, effort.choices, infinity, progress.part(0, 0.15));
  if (ends.costs != nullptr) nearest = cheapest_links(ends, nearest, effort.choices + 3, progress);
  std::vector<End> best = given_order(ends);
  const auto consider = [&](const std::vector<End>& order) {
    if (travel_of(ends, order) < travel_of(ends, best) - 1e-6) best = order;
  };
  // The greedy order goes by distance alone.
  if (ends.costs == nullptr)
    consider(chain_up(ends, Links(ends.count(), no_end), progress.part(0.15, 0.3)));
  for (std::size_t round = 0; round < effort.rounds; ++round) {
    // The shares of progress are roughly those of the time.
    const Progress own = progress.part(0.3, 1).step(round, effort.rounds);
    Route pairing(ends, nearest, best);
    improve(
        pairing, effort.pairing_breadth, [](Exchange /*any*/) { return true; }, own.part(0, 0.5));
    const std::vector<End> merged = merge_rings(pairing, own.part(0.5, 0.6));
    if (round == 0) consider(merged);
    Route ring(ends, nearest, round == 0 ? best : merged);
    ring.patience = effort.patience;
    improve_ring(ring, effort.ring_breadth, effort.moves_for_each_end, own.part(0.6, 1));
    consider(ring.entries());
  }
  return best;
}

void put_in_order(std::vector<Polyline>& strokes, const std::vector<End>& entries) {
  std::vector<Polyline> given = std::exchange(strokes, {});
  for (const End entry : entries) {
    strokes.push_back(std::move(given[entry / 2]));
    if (is_tail(entry)) std::ranges::reverse(strokes.back());
  }
}

/// Starts each closed stroke at its point that is least out of the way from the stroke before, and
/// to the next if it is to `look_ahead`. False if none moved.
bool choose_starts(std::vector<Polyline>& strokes, const Progress& progress,
                   bool look_ahead = true) {
  bool moved = false;
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    progress.check();
    Polyline& loop = strokes[i];
    if (!is_loop(loop)) continue;
    const auto detour = [&](Point p) {
      return (i > 0 ? distance(strokes[i - 1].back(), p) : 0) +
             (look_ahead && i + 1 < strokes.size() ? distance(p, strokes[i + 1].front()) : 0);
    };
    const auto start = std::ranges::min_element(loop.begin(), loop.end() - 1, {}, detour);
    if (detour(*start) > detour(loop.front()) - 1e-6) continue;
    std::rotate(loop.begin(), start, loop.end() - 1);
    loop.back() = loop.front();
    moved = true;
  }
  return moved;
}

}  // namespace

/// Each row costs much more than the one below it, and gains little. On the benchmark drawings, the
/// rows take about 25, 5, 1.25 and 1 times the time of the last, and leave 1.6, 1.3, 0.3 and 0%
/// less travel. So a fast order takes a higher row only where that costs some tens of ms.
/// Version 1 journals depend on these numbers.
OrderEffort effort_for(Order order, std::size_t strokes) {
  // A broad search among piles of strokes finds no end of exchanges that would split the ring.
  if (order == Order::best) return {20, 2000, 1000, 20'000, 3, 1000};
  if (strokes <= 600) return {12, 400, 150, 2000, 2};
  if (strokes <= 8000) return {8, 100, 12, 100, 1};
  return {7, 50, 6, 50, 1};
}

void order_layer(std::vector<Polyline>& strokes, const OrderEffort& effort,
                 const PathSettings& settings, const Progress& progress) {
  const bool may_reverse = settings.reverse;
  const std::size_t loops =
      settings.keeps_seams ? 0 : static_cast<std::size_t>(std::ranges::count_if(strokes, is_loop));
  const bool has_many_loops = 4 * loops > strokes.size();
  const std::size_t most_searches = loops == 0 ? 1 : (effort.rounds + 1) * (has_many_loops ? 2 : 1);
  std::size_t searches = 0;
  // Returns the travel. New starts call for a new order, and that for new starts.
  const auto settle = [&](std::vector<Polyline>& these) {
    double travel = 0;
    for (std::size_t round = 0; round <= effort.rounds; ++round) {
      const Ends ends(these, may_reverse);
      const std::vector<End> order =
          short_order(ends, effort, progress.step(searches++, most_searches));
      travel = travel_of(ends, order);
      put_in_order(these, order);
      if (loops == 0 || !choose_starts(these, progress)) return travel;
      choose_starts(
          these, progress);  // the first ones were chosen against neighbours that have since moved
    }
    return travel;
  };
  const double travel = settle(strokes);
  if (has_many_loops) {
    // Nested loops hold each other's starts in place, unless each simply follows the one before.
    std::vector<Polyline> following = strokes;
    choose_starts(following, progress, false);
    // `travel` is from before the last choice of starts, so only a clear gain counts.
    if (settle(following) < 0.95 * travel) strokes = std::move(following);
  }
  // The pen comes from its home at the page's top left.
  if (may_reverse && length(strokes.back().back()) < length(strokes.front().front())) {
    std::ranges::reverse(strokes);
    for (Polyline& stroke : strokes) std::ranges::reverse(stroke);
  }
}

std::vector<End> reordered(const Ends& ends, Order effort, const Progress& progress) {
  if (effort == Order::none) return given_order(ends);
  std::vector<End> entries = short_order(ends, effort_for(effort, ends.count() / 2), progress);
  if (ends.may_reverse &&
      length(ends.places[other_end(entries.back())]) < length(ends.places[entries.front()])) {
    std::ranges::reverse(entries);
    std::ranges::transform(entries, entries.begin(), other_end);
  }
  return entries;
}

Drawing order_strokes(Drawing drawing, const PathSettings& settings, const Progress& progress) {
  const std::vector<Progress> shares = layer_shares(drawing, progress);
  each_in_parallel(shares.size(), 1, [&](std::size_t i) {
    std::vector<Polyline>& strokes = drawing.layers[i].strokes;
    if (strokes.size() > 1)
      order_layer(strokes, effort_for(settings.order, strokes.size()), settings, shares[i]);
  });
  return drawing;
}

}  // namespace inkfield
