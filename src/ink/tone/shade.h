#pragma once

#include <span>
#include <vector>
#include "image/flow_field.h"
#include "image/grid.h"
#include "random/stream.h"

namespace inkfield {

/// Strokes that together ink a target's share of the paper. They may stray a little beyond its box.
struct Shading {
  std::vector<Polyline> strokes;  // mm
  double pale_share = 0;          // of the box: where they fall clearly short
  Point palest{};                 // mm
};

/// Chooses among trails, and nudges what it has chosen.
[[nodiscard]] Shading shade_with_trails(const Grid& target, double nib_mm,
                                        std::span<const Polyline> trails, bool closes_flecks,
                                        const Stream& random, const Progress& progress);

/// Does the same with lines that it traces along a flow, wherever ink is missing. A nudge moves
/// about `stiff_nibs` of a line as one.
[[nodiscard]] Shading shade_along(const Grid& target, double nib_mm, const FlowField& flow,
                                  bool closes_flecks, const Stream& random,
                                  const Progress& progress, double stiff_nibs = 6);

/// Places a dot for each nib's worth of ink.
[[nodiscard]] Shading stipple(const Grid& target, double nib_mm, const Stream& random,
                              const Progress& progress);

}  // namespace inkfield
