#pragma once

#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "paths/ends.h"

namespace inkfield {

constexpr std::size_t endless_patience = std::numeric_limits<std::size_t>::max();

/// Every end linked to another, so that strokes and links make rings. One stroke more than there
/// are stands for the start and finish of the plot: links to it cost nothing. A single ring is
/// an order of plotting.
class Route {
 public:
  /// `entries` is an order, as the end that the pen enters each stroke at. `nearest` has the same
  /// number of entries for every end. Both `ends` and `nearest` must outlive the route.
  Route(const Ends& ends, std::span<const NearEnd> nearest, std::span<const End> entries);

  /// The order, for a route that is a single ring.
  [[nodiscard]] std::vector<End> entries() const;

  [[nodiscard]] End size() const { return static_cast<End>(links.size()); }
  [[nodiscard]] bool is_outside(End end) const { return end >= ends->count(); }
  [[nodiscard]] double gap(End a, End b) const {
    return is_outside(a) || is_outside(b) ? 0 : ends->cost(a, b);
  }
  [[nodiscard]] std::span<const NearEnd> near(End end) const {
    return is_outside(end) ? std::span<const NearEnd>()
                           : nearest_.subspan(end * choices_, choices_);
  }
  void link(End a, End b) {
    links[a] = b;
    links[b] = a;
  }

  const Ends* ends;
  Links links;
  /// A search gives up once the exchanges that were refused it have had so many ends in all.
  std::size_t patience = endless_patience;

 private:
  std::span<const NearEnd> nearest_;
  std::size_t choices_;
};

/// The pen-up travel of an order, or the sum of its links' costs.
[[nodiscard]] double travel_of(const Ends& ends, std::span<const End> entries);

/// Ends t0, t1, t2, ...: the links t0-t1, t2-t3, ... give way to t1-t2, ..., and the last to t0.
using Exchange = std::span<const End>;

/// Looks for exchanges that shorten the links, and makes those that `accepts` agrees to, until it
/// finds no more. A search from one end looks at about `breadth` others.
void improve(Route& route, std::size_t breadth, const std::function<bool(Exchange)>& accepts,
             const Progress& progress);

/// Improves a single ring, and keeps it one. `moves_for_each_end` bounds the work of rearranging
/// it.
void improve_ring(Route& route, std::size_t breadth, std::size_t moves_for_each_end,
                  const Progress& progress);

/// Merges the route's rings by the cheapest exchanges, and returns the order that results.
[[nodiscard]] std::vector<End> merge_rings(Route route, const Progress& progress);

/// Completes chains of strokes to one, and returns its order.
[[nodiscard]] std::vector<End> chain_up(const Ends& ends, Links links, const Progress& progress);

}  // namespace inkfield
