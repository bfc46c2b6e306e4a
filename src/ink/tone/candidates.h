#pragma once

// The lines that are offered to the choice.

#include <functional>
#include <span>
#include <vector>
#include "image/flow_field.h"
#include "random/stream.h"
#include "tone/line.h"
#include "tone/residual.h"

namespace inkfield {

/// The parts of trails, in mm, that lie on the photo. Each is shifted sideways a little, so that
/// trails which coincide can part.
[[nodiscard]] std::vector<Line> lines_from(std::span<const Polyline> trails, const NibSpace& space,
                                           const Stream& random, const Progress& progress);

/// A copy on each side of each line in use, a few nibs away.
[[nodiscard]] std::vector<Line> copies_of(std::span<const Line> lines, const Stream& random,
                                          const Progress& progress);

/// Lines along a flow, one from each square of `cell_nibs` that wants ink, for as far as they find
/// more.
[[nodiscard]] std::vector<Line> traced_lines(const FlowField& flow, const Residual& residual,
                                             double cell_nibs, float lift, const Stream& random,
                                             const Progress& progress);

/// Calls `make(i, lines)` on threads for each i below `count`, and returns all the lines in
/// `strip_order`.
[[nodiscard]] std::vector<Line> gather_lines(
    std::size_t count, const Progress& progress,
    const std::function<void(std::size_t, std::vector<Line>&)>& make);

}  // namespace inkfield
