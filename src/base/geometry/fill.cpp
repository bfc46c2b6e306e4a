// Snap rounding: edges are cut where they cross, and those on the border of the area are kept.

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <compare>
#include <map>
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
  int weight = 0;      // how many rings run this way, less those that run the other
  bool is_new = true;  // it has not been tried against the others yet
  auto operator<=>(const WeightedEdge&) const = default;
};

using WeightedEdges = std::vector<WeightedEdge>;

void add_edge(WeightedEdges& edges, Vertex from, Vertex to, int weight) {
  if (from < to) edges.push_back({from, to, weight});
  if (to < from) edges.push_back({to, from, -weight});
}

/// Sorts the edges, of which the old ones are in order, and makes one of those that lie on each
/// other.
WeightedEdges merged(WeightedEdges edges, const Progress& progress) {
  const auto first_new = std::stable_partition(
      edges.begin(), edges.end(), [](const WeightedEdge& edge) { return !edge.is_new; });
  std::ranges::sort(first_new, edges.end(), progress.less());
  std::inplace_merge(edges.begin(), first_new, edges.end());
  WeightedEdges distinct;
  for (const WeightedEdge& edge : edges) {
    if (!distinct.empty() && distinct.back().from == edge.from && distinct.back().to == edge.to) {
      distinct.back().weight += edge.weight;
      distinct.back().is_new = true;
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
      if (members.size() > 1) compare_all(members, progress);
      if (snaps_all) snap_to_crossings(members, progress);
      crossings_.clear();
    }
    std::ranges::sort(cuts, progress.less());
  }

  std::vector<EdgeCut> cuts;  // in order along each edge

 private:
  /// An edge of the cell at hand. The sides of its box rule most pairs out.
  struct Member {
    std::int32_t left;
    std::int32_t right;
    std::int32_t bottom;
    std::int32_t top;
    std::uint32_t edge;
    bool is_new;
  };

  void compare_all(std::span<const std::uint32_t> indices, const Progress& progress) {
    members_.clear();
    const auto narrow = [](std::int64_t steps) { return static_cast<std::int32_t>(steps); };
    for (const std::uint32_t index : indices) {
      const auto& [from, to, weight, is_new] = (*edges_)[index];
      members_.push_back({narrow(std::min(from.x, to.x)), narrow(std::max(from.x, to.x)),
                          narrow(to.y), narrow(from.y), index, is_new});
    }
    if (std::ranges::none_of(members_, &Member::is_new)) return;
    // The edges are in the order of their tops.
    for (auto a = members_.begin(); a != members_.end(); ++a) {
      progress.check();
      for (auto b = a + 1; b != members_.end() && b->top <= a->bottom; ++b) {
        if (a->left <= b->right && b->left <= a->right && (a->is_new || b->is_new))
          compare(a->edge, b->edge);
      }
      if (cuts.size() > limits::outline_pieces) refuse_tangle();
    }
  }

  void compare(std::uint32_t first, std::uint32_t second) {
    const WeightedEdge& a = (*edges_)[first];
    const WeightedEdge& b = (*edges_)[second];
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
    const auto& [from, to, weight, is_new] = (*edges_)[index];
    const std::int64_t side = side_of(p, from, to);
    // The bound is strict, or the diagonals of one grid square would cut each other for ever.
    if (2 * std::abs(side) < std::abs(to.x - from.x) + to.y - from.y && p.y >= from.y &&
        p.y <= to.y && p.x >= std::min(from.x, to.x) && p.x <= std::max(from.x, to.x))
      cut(index, p);
    return side;
  }

  void cut(std::uint32_t index, Vertex p) {
    const auto& [from, to, weight, is_new] = (*edges_)[index];
    if (p == from || p == to) return;
    cuts.push_back({index, (p.x - from.x) * (to.x - from.x) + (p.y - from.y) * (to.y - from.y), p});
  }

  const WeightedEdges* edges_;
  std::vector<Member> members_;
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
      if (cut == cuts.end() || cut->edge != i) {
        pieces.emplace_back(edges[i]).is_new = false;
        continue;
      }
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

/// A sweep from the top, over edges that meet only at their ends. It keeps those that it is on in
/// their order from left to right, each with the winding number to its right.
class WindingSweep {
 public:
  explicit WindingSweep(const WeightedEdges& edges) : edges_(&edges), level_(IsLeftOf{}) {}

  /// Moves on to the level where `starting` start, and sets the winding number to the left of each,
  /// or below one that is level.
  void add_level(std::span<std::size_t> starting, std::vector<int>& windings) {
    const WeightedEdges& edges = *edges_;
    const std::int64_t y = edges[starting.front()].from.y;
    for (; !ends_.empty() && ends_.begin()->first <= y; ends_.erase(ends_.begin()))
      level_.erase(ends_.begin()->second);
    const auto flat =
        std::ranges::partition(starting, [&](std::size_t i) { return edges[i].to.y > y; });
    const std::span steep(starting.begin(), flat.begin());
    std::ranges::sort(steep, IsLeftOf{}, [&](std::size_t i) { return &edges[i]; });
    for (const std::size_t i : steep) {
      const auto own = level_.emplace(&edges[i], 0).first;
      windings[i] = winding_before(own);
      own->second = windings[i] - edges[i].weight;
      ends_.emplace(edges[i].to.y, own);
    }
    for (const std::size_t i : flat) windings[i] = winding_before(level_.lower_bound(&edges[i]));
  }

 private:
  struct IsLeftOf {
    /// The edge that starts lower is placed by its start, or else by its other end.
    bool operator()(const WeightedEdge* a, const WeightedEdge* b) const {
      const bool places_a = a->from.y > b->from.y || a->from.y == a->to.y;
      const WeightedEdge& placed = places_a ? *a : *b;
      const WeightedEdge& other = places_a ? *b : *a;
      std::int64_t side = side_of(placed.from, other.from, other.to);
      if (side == 0) side = side_of(placed.to, other.from, other.to);
      return places_a ? side > 0 : side < 0;
    }
  };
  using Level = std::map<const WeightedEdge*, int, IsLeftOf>;

  [[nodiscard]] int winding_before(Level::const_iterator place) const {
    return place == level_.begin() ? 0 : std::prev(place)->second;
  }

  const WeightedEdges* edges_;
  Level level_;
  std::multimap<std::int64_t, Level::iterator> ends_;
};

/// The edges that have the area on one side only, turned to run clockwise round it.
std::vector<BorderEdge> border_of(const WeightedEdges& edges, FillRule rule,
                                  const Progress& progress) {
  std::vector<int> windings(edges.size());
  WindingSweep sweep(edges);
  std::vector<std::size_t> starting;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    progress.check();
    starting.push_back(i);
    if (i + 1 < edges.size() && edges[i + 1].from.y == edges[i].from.y) continue;
    sweep.add_level(starting, windings);
    starting.clear();
  }
  std::vector<BorderEdge> border;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto& [from, to, weight, is_new] = edges[i];
    const bool is_inside = is_filled(windings[i], rule);
    if (is_inside != is_filled(windings[i] - weight, rule))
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
