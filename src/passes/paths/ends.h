#pragma once

// Joining and ordering both pair up the ends of strokes. Stroke s has the ends 2s and 2s + 1.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/progress.h"
#include "geometry/point.h"
#include "paths/pen_timing.h"

namespace inkfield {

using End = std::uint32_t;
constexpr End no_end = 0xffffffff;

constexpr End other_end(End end) { return end ^ 1U; }
constexpr bool is_tail(End end) { return end % 2 == 1; }

struct NearEnd {
  End end = no_end;
  float distance = 0;  // or the link's cost, where links have costs
};

/// What going from one end to another costs, where some have a bridge between them.
struct LinkCosts {
  static constexpr std::size_t choices = 6;

  /// Where in `bridges` one end lists another.
  [[nodiscard]] std::optional<std::size_t> slot_of(End from, End to) const {
    for (std::size_t i = from * choices; i < (from + 1) * choices && bridges[i].end != no_end;
         ++i) {
      if (bridges[i].end == to) return i;
    }
    return std::nullopt;
  }
  /// Infinite if neither lists the other.
  [[nodiscard]] double bridge_mm(End a, End b) const {
    auto slot = slot_of(a, b);
    if (!slot) slot = slot_of(b, a);
    return slot ? bridges[*slot].distance : infinity;
  }

  PenTiming timing;
  std::vector<NearEnd> bridges;  // `choices` for each end, the cheapest first
};

struct Ends {
  Ends(const std::vector<Polyline>& strokes, bool strokes_may_reverse);

  [[nodiscard]] End count() const { return static_cast<End>(places.size()); }
  [[nodiscard]] bool may_link(End a, End b) const {
    return a / 2 != b / 2 && (may_reverse || is_tail(a) != is_tail(b));
  }
  /// The gap between two ends, or with `costs` what it takes to cross it.
  [[nodiscard]] double cost(End a, End b) const {
    const double gap = distance(places[a], places[b]);
    return costs == nullptr ? gap : std::min(costs->bridge_mm(a, b), costs->timing.lift_mm(gap));
  }

  std::vector<Point> places;
  bool may_reverse;
  const LinkCosts* costs = nullptr;
};

/// For each end, the one that the pen goes on to, or `no_end`.
using Links = std::vector<End>;

/// For each of `among` in turn, `count` entries: those of the others nearest to it that it may link
/// to, nearest first, and then `no_end` if they run out within `furthest`.
[[nodiscard]] std::vector<NearEnd> nearest_ends(const Ends& ends, std::span<const End> among,
                                                std::size_t count, double furthest,
                                                const Progress& progress);

/// Links free ends, the closest pairs first, as far as `allows` lets it and without closing a ring.
void link_greedily(const Ends& ends, Links& links, double longest,
                   const std::function<bool(End, End)>& allows, const Progress& progress);

/// Appends the strokes of the chain that the pen enters at `first`, as the ends that it enters at.
void follow_chain(const Links& links, End first, std::vector<End>& entries);

}  // namespace inkfield
