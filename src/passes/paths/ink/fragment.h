// The passes that leave ink out keep or cut a stroke in short straight pieces, its paces.

#pragma once

#include <compare>
#include <cstddef>
#include <utility>
#include <vector>
#include "drawing/drawing.h"

namespace inkfield {

/// A place on a stroke, between two paces.
struct StrokePosition {
  std::size_t segment = 1;  // the index of the point that it leads to
  std::size_t index = 0;    // within that segment
  auto operator<=>(const StrokePosition&) const = default;
};

/// The paces of a stroke from `first` up to, and without, `end`.
struct Fragment {
  std::size_t pen = 0;
  const Polyline* stroke = nullptr;
  double pace_mm = 0;  // the longest
  StrokePosition first;
  StrokePosition end;
  double length_mm = 0;
};

inline std::size_t paces_in(Segment segment, double pace_mm) {
  return static_cast<std::size_t>(static_cast<int>(distance(segment.from, segment.to) / pace_mm)) +
         1;
}

inline Point pace_start(Segment segment, std::size_t index, std::size_t count) {
  return index == count ? segment.to
                        : mix(segment.from, segment.to,
                              static_cast<double>(index) / static_cast<double>(count));
}

/// Calls `visit(segment, pace, next)` for each pace of a fragment. The same pace always has the
/// same bits.
void each_pace(const Fragment& fragment, const auto& visit) {
  const Polyline& stroke = *fragment.stroke;
  for (StrokePosition pace = fragment.first; pace < fragment.end;) {
    const Segment segment{stroke[pace.segment - 1], stroke[pace.segment]};
    const std::size_t count = paces_in(segment, fragment.pace_mm);
    Point from = pace_start(segment, pace.index, count);
    do {
      const Point to = pace_start(segment, pace.index + 1, count);
      const StrokePosition next = pace.index + 1 < count
                                      ? StrokePosition{pace.segment, pace.index + 1}
                                      : StrokePosition{pace.segment + 1, 0};
      visit(Segment{std::exchange(from, to), to}, pace, next);
      pace = next;
    } while (pace.index > 0 && pace < fragment.end);
  }
}

/// The longest pace of a pen, in mm, when paces are so many nibs long.
[[nodiscard]] inline double pace_of(const Pen& pen, double nibs) {
  return nibs * std::max(pen.coat_width(), 0.1);
}

/// Every stroke, whole. The longest come first, and the pens take turns, so that each gets its
/// share of a crowded spot.
[[nodiscard]] std::vector<Fragment> whole_strokes(const Drawing& drawing, double pace_nibs,
                                                  const Progress& progress);

/// The drawing with only these fragments of it, in the order that its strokes had.
[[nodiscard]] Drawing drawing_from(std::vector<Fragment> fragments, const Drawing& drawing,
                                   const Progress& progress);

}  // namespace inkfield
