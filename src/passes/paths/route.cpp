#include "paths/route.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace inkfield {
namespace {

/// Which ring each stroke is in, as rings merge.
class RingSets {
 public:
  explicit RingSets(const Route& route) : leaders_(route.size() / 2, no_end) {
    for (End first = 0; first < route.size(); first += 2) {
      for (End end = first; leaders_[end / 2] == no_end; end = route.links[other_end(end)])
        leaders_[end / 2] = first / 2;
    }
  }

  End of(End end) {
    End stroke = end / 2;
    while (leaders_[stroke] != stroke) stroke = leaders_[stroke] = leaders_[leaders_[stroke]];
    return stroke;
  }
  void merge(End a, End b) { leaders_[of(a)] = of(b); }

 private:
  std::vector<End> leaders_;
};

/// One round of merges between rings that have near ends. False if there were none.
bool merge_neighbours(Route& route, RingSets& rings, const Progress& progress) {
  std::vector<std::tuple<double, End, End, End, End>> swaps;
  for (End a = 0; a < route.size(); ++a) {
    progress.check();
    for (const auto& [b, gap] : route.near(a)) {
      if (b == no_end || rings.of(a) == rings.of(b)) continue;
      const End from_a = route.links[a];
      const End from_b = route.links[b];
      swaps.emplace_back(
          gap + route.gap(from_a, from_b) - route.gap(a, from_a) - route.gap(b, from_b), a, b,
          from_a, from_b);
    }
  }
  std::ranges::sort(swaps, progress.less());
  for (const auto& [cost, a, b, from_a, from_b] : swaps) {
    progress.check();
    if (route.links[a] != from_a || route.links[b] != from_b || rings.of(a) == rings.of(b))
      continue;
    route.link(a, b);
    route.link(from_a, from_b);
    rings.merge(a, b);
  }
  return !swaps.empty();
}

}  // namespace

Route::Route(const Ends& all_ends, std::span<const NearEnd> nearest, std::span<const End> entries)
    : ends(&all_ends),
      links(all_ends.count() + 2),
      nearest_(nearest),
      choices_(nearest.size() / all_ends.count()) {
  End exit = all_ends.count() + 1;
  for (const End entry : entries) {
    link(exit, entry);
    exit = other_end(entry);
  }
  link(exit, all_ends.count());
}

std::vector<End> Route::entries() const {
  std::vector<End> order;
  for (End entry = links.back(); !is_outside(entry); entry = links[other_end(entry)])
    order.push_back(entry);
  return order;
}

double travel_of(const Ends& ends, std::span<const End> entries) {
  double travel = 0;
  for (std::size_t i = 1; i < entries.size(); ++i) {
    travel += ends.cost(other_end(entries[i - 1]), entries[i]);
  }
  return travel;
}

std::vector<End> merge_rings(Route route, const Progress& progress) {
  RingSets rings(route);
  while (merge_neighbours(route, rings, progress)) {
  }
  // RingSets that lie apart are each cut at their longest link, and chained.
  const End outside = route.ends->count();
  std::vector<End> cuts(route.size() / 2, no_end);
  for (End end = 0; end < outside; ++end) {
    progress.check();
    End& cut = cuts[rings.of(end)];
    if (cut == no_end || route.gap(end, route.links[end]) > route.gap(cut, route.links[cut]))
      cut = end;
  }
  cuts[rings.of(outside)] = outside;
  cuts.push_back(outside + 1);
  Links links = route.links;
  for (const End cut : cuts) {
    if (cut != no_end) links[cut] = links[route.links[cut]] = no_end;
  }
  links.resize(outside);
  return chain_up(*route.ends, std::move(links), progress);
}

std::vector<End> chain_up(const Ends& ends, Links links, const Progress& progress) {
  link_greedily(ends, links, infinity, [](End /*a*/, End /*b*/) { return true; }, progress);
  End first = 0;
  while (links[first] != no_end || (is_tail(first) && !ends.may_reverse)) ++first;
  std::vector<End> entries;
  follow_chain(links, first, entries);
  return entries;
}

}  // namespace inkfield
