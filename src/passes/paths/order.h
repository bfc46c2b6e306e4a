#pragma once

#include <vector>

#include "paths/ends.h"
#include "paths/route.h"
#include "paths/settings.h"

namespace inkfield {

struct OrderEffort {
  std::size_t choices;             // near ends kept for each end, which are all that it may link to
  std::size_t pairing_breadth;     // ends that one search may look at, while rings may split
  std::size_t ring_breadth;        // the same, once the route must stay one ring, which costs more
  std::size_t moves_for_each_end;  // bounds the work of rearranging that ring
  std::size_t rounds;              // of pairing, merging and improving
  std::size_t patience = endless_patience;
};

[[nodiscard]] OrderEffort effort_for(Order order, std::size_t strokes);

/// Orders one pen's strokes, of which there must be at least two.
void order_layer(std::vector<Polyline>& strokes, const OrderEffort& effort,
                 const PathSettings& settings, const Progress& progress);

/// An order that costs no more than the strokes' own, as the ends that the pen enters them at.
[[nodiscard]] std::vector<End> reordered(const Ends& ends, Order effort, const Progress& progress);

}  // namespace inkfield
