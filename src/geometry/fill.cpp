// Snap rounding: edges are cut where they cross, and those on the border of the area are kept.

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <compare>
#include <span>
#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "geometry/edge_grid.h"
#include "geometry/rings.h"

namespace inkfield {
namespace {

constexpr double steps_per_mm = 8192;

/// A point in whole steps, so that every test of sides is exact.
struct Vertex {
  std::int64_t y = 0;
  std::int64_t x = 0;
  auto operator<=>(const Vertex&) const = default;

  [[nodiscard]] Point point() const { return {static_cast<double>(x), static_cast<double>(y)}; }
};

Vertex nearest_vertex(Point steps) { return {std::llround(steps.y), std::llround(steps.x)}; }

/// Positive if `p` is on the inner side of a clockwise ring that runs from `a` to `b`.
std::int64_t side_of(Vertex p, Vertex a, Vertex b) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

/// It runs down, or else to the right.
struct WeightedEdge {
  Vertex from;
  Vertex to;
  int weight = 0;  // how many rings run this way, less those that run the other
  auto operator<=>(const WeightedEdge&) const = default;
};

using WeightedEdges = std::vector<WeightedEdge>;

void add_edge(WeightedEdges& edges, Vertex from, Vertex to, int weight) {
  if (from < to) edges.push_back({from, to, weight});
  if (to < from) edges.push_back({to, from, -weight});
}

/// Makes one of edges that lie on each other.
WeightedEdges merged(WeightedEdges edges, const Progress& progress) {
  std::ranges::sort(edges, progress.less());
  WeightedEdges distinct;
  for (const WeightedEdge& edge : edges) {
    if (!distinct.empty() && distinct.back().from == edge.from && distinct.back().to == edge.to) {
      distinct.back().weight += edge.weight;
    } else {
      distinct.push_back(edge);
    }
  }
  std::erase_if(distinct, [](const WeightedEdge& edge) { return edge.weight == 0; });
  return distinct;
}

[[noreturn]] void refuse_tangle() {
  throw InputError(fmt::format("its edges cross so often that they pass the limit of {} pieces",
                               limits::outline_pieces));
}

/// Where an edge is to be cut.
struct EdgeCut {
  std::uint32_t edge = 0;
  std::int64_t along = 0;
  Vertex at;
  auto operator<=>(const EdgeCut&) const = default;
};

/// Finds where edges cross, or pass within half a step of another's end.
class CutFinder {
 public:
  /// With `snaps_all`, an edge is also cut where two others cross within half a step of it.
  CutFinder(const WeightedEdges& edges, bool snaps_all, const Progress& progress) : edges_(&edges) {
    std::vector<Segment> segments;
    segments.reserve(edges.size());
    for (const WeightedEdge& edge : edges) segments.push_back({edge.from.point(), edge.to.point()});
    const EdgeGrid grid(segments, 1);
    constexpr std::size_t most_pairs = 500 * limits::outline_pieces;
    std::size_t pairs = 0;
    for (std::size_t cell = 0; cell < grid.cells(); ++cell)
      pairs += grid.edges_in(cell).size() * grid.edges_in(cell).size() / 2;
    if (pairs > most_pairs) refuse_tangle();
    for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
      const auto members = grid.edges_in(cell);
      for (std::size_t i = 1; i < members.size(); ++i) {
        progress.check();
        for (std::size_t j = 0; j < i; ++j) compare(members[j], members[i]);
        if (cuts.size() > limits::outline_pieces) refuse_tangle();
      }
      if (snaps_all) snap_to_crossings(members, progress);
      crossings_.clear();
    }
    std::ranges::sort(cuts, progress.less());
  }

  std::vector<EdgeCut> cuts;  // in order along each edge

 private:
  void compare(std::uint32_t first, std::uint32_t second) {
    const WeightedEdge& a = (*edges_)[first];
    const WeightedEdge& b = (*edges_)[second];
    if (a.to.y < b.from.y || b.to.y < a.from.y ||
        std::max(a.from.x, a.to.x) < std::min(b.from.x, b.to.x) ||
        std::max(b.from.x, b.to.x) < std::min(a.from.x, a.to.x))
      return;
    const std::int64_t a_from = cut_if_close(second, a.from);
    const std::int64_t a_to = cut_if_close(second, a.to);
    const std::int64_t b_from = cut_if_close(first, b.from);
    const std::int64_t b_to = cut_if_close(first, b.to);
    if (!are_opposite(a_from, a_to) || !are_opposite(b_from, b_to)) return;
    const double share = static_cast<double>(a_from) / static_cast<double>(a_from - a_to);
    const Vertex crossing = nearest_vertex(mix(a.from.point(), a.to.point(), share));
    cut(first, crossing);
    cut(second, crossing);
    crossings_.push_back(crossing);
  }

  void snap_to_crossings(std::span<const std::uint32_t> members, const Progress& progress) {
    std::ranges::sort(crossings_);
    crossings_.erase(std::unique(crossings_.begin(), crossings_.end()), crossings_.end());
    for (const Vertex crossing : crossings_) {
      progress.check();
      for (const std::uint32_t member : members) cut_if_close(member, crossing);
      if (cuts.size() > limits::outline_pieces) refuse_tangle();
    }
  }

  static bool are_opposite(std::int64_t a, std::int64_t b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
  }

  /// Returns the side of the edge that `p` is on.
  std::int64_t cut_if_close(std::uint32_t index, Vertex p) {
    const auto& [from, to, weight] = (*edges_)[index];
    const std::int64_t side = side_of(p, from, to);
    // The bound is strict, or the diagonals of one grid square would cut each other for ever.
    if (2 * std::abs(side) < std::abs(to.x - from.x) + to.y - from.y && p.y >= from.y &&
        p.y <= to.y && p.x >= std::min(from.x, to.x) && p.x <= std::max(from.x, to.x))
      cut(index, p);
    return side;
  }

  void cut(std::uint32_t index, Vertex p) {
    const auto& [from, to, weight] = (*edges_)[index];
    if (p == from || p == to) return;
    cuts.push_back({index, (p.x - from.x) * (to.x - from.x) + (p.y - from.y) * (to.y - from.y), p});
  }

  const WeightedEdges* edges_;
  std::vector<Vertex> crossings_;  // found in the cell at hand
};

/// Cuts edges until they meet only at their ends. A cut is rounded to the grid, which may make new
/// crossings; but each piece is smaller than its edge, so the rounds come to an end. Three edges
/// that nearly meet could push a crossing along by one step a round, unless all are cut at it at
/// once. That is slow, so it waits until the first rounds have dealt with the many.
WeightedEdges untangled(WeightedEdges edges, const Progress& progress) {
  constexpr int plain_rounds = 4;
  for (int round = 0;; ++round) {
    edges = merged(std::move(edges), progress);
    if (edges.size() > limits::outline_pieces) refuse_tangle();
    if (edges.empty()) return edges;
    const std::vector<EdgeCut> cuts = CutFinder(edges, round >= plain_rounds, progress).cuts;
    if (cuts.empty()) return edges;
    WeightedEdges pieces;
    auto cut = cuts.begin();
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      Vertex from = edges[i].from;
      for (; cut != cuts.end() && cut->edge == i; ++cut)
        add_edge(pieces, std::exchange(from, cut->at), cut->at, edges[i].weight);
      add_edge(pieces, from, edges[i].to, edges[i].weight);
    }
    edges = std::move(pieces);
  }
}

bool is_filled(int winding, FillRule rule) {
  if (rule == FillRule::evenodd) return winding % 2 != 0;
  return rule == FillRule::positive ? winding > 0 : winding != 0;
}

using BorderEdge = std::pair<Vertex, Vertex>;

/// The edges that have the area on one side only, turned to run clockwise round it. A sweep from
/// the top counts, for the middle of each edge, the edges to its left.
std::vector<BorderEdge> border_of(const WeightedEdges& edges, FillRule rule,
                                  const Progress& progress) {
  const auto doubled = [](Vertex v) { return Vertex{2 * v.y, 2 * v.x}; };
  std::vector<std::pair<Vertex, std::size_t>> middles;
  middles.reserve(edges.size());
  for (const auto& [from, to, weight] : edges)
    middles.emplace_back(Vertex{from.y + to.y, from.x + to.x}, middles.size());
  std::ranges::sort(middles, progress.less());

  std::vector<BorderEdge> border;
  WeightedEdges level;  // those that the sweep is on, in half steps
  auto next = edges.begin();
  for (const auto& [middle, index] : middles) {
    progress.check();
    for (; next != edges.end() && 2 * next->from.y <= middle.y; ++next)
      level.push_back({doubled(next->from), doubled(next->to), next->weight});
    int winding = 0;
    for (std::size_t i = level.size(); i-- > 0;) {
      if (level[i].to.y <= middle.y) {
        level[i] = level.back();
        level.pop_back();
      } else if (side_of(middle, level[i].from, level[i].to) < 0) {
        winding -= level[i].weight;
      }
    }
    const auto& [from, to, weight] = edges[index];
    const bool is_inside = is_filled(winding, rule);
    if (is_inside != is_filled(winding - weight, rule))
      border.push_back(is_inside ? BorderEdge{from, to} : BorderEdge{to, from});
  }
  std::ranges::sort(border, progress.less());
  return border;
}

Polyline turning_points(const std::vector<Vertex>& ring) {
  Polyline corners;
  for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
    if (side_of(ring[i], ring[before], ring[(i + 1) % ring.size()]) != 0)
      corners.push_back(ring[i].point() / steps_per_mm);
  }
  return corners;
}

Rings linked(const std::vector<BorderEdge>& border, const Progress& progress) {
  Rings rings;
  std::vector<bool> is_used(border.size());
  const auto unused_from = [&](Vertex v) {
    auto i = static_cast<std::size_t>(std::ranges::lower_bound(border, v, {}, &BorderEdge::first) -
                                      border.begin());
    while (i < border.size() && is_used[i]) ++i;
    return i;
  };
  for (std::size_t start = 0; start < border.size(); ++start) {
    if (is_used[start]) continue;
    std::vector<Vertex> ring;
    // As many edges leave each vertex as reach it, so every walk comes home.
    for (std::size_t i = start; i < border.size(); i = unused_from(border[i].second)) {
      progress.check();
      is_used[i] = true;
      ring.push_back(border[i].first);
      if (border[i].second == ring.front()) break;
    }
    if (Polyline corners = turning_points(ring); corners.size() > 2)
      rings.push_back(std::move(corners));
  }
  return rings;
}

}  // namespace

Rings filled(const Rings& rings, FillRule rule, const Progress& progress) {
  WeightedEdges edges;
  for (const auto& [from, to] : edges_of(rings))
    add_edge(edges, nearest_vertex(from * steps_per_mm), nearest_vertex(to * steps_per_mm), 1);
  return linked(border_of(untangled(std::move(edges), progress), rule, progress), progress);
}

}  // namespace inkfield
