#pragma once

#include "drawing/drawing.h"
#include "drawing/ink_mask.h"

namespace inkfield {

/// False if the pen is too fine for the size of its drawing to be sampled closely.
[[nodiscard]] bool can_bridge(const Layer& layer);

/// The paper that one pen inks, on samples an eighth of its nib apart.
class PenCover {
 public:
  PenCover(const Layer& layer, const Progress& progress);

  [[nodiscard]] double inked_mm2() const;

  /// The bare paper that the nib would ink on a segment. It is infinite if that would show, or if
  /// the segment meets a barrier.
  [[nodiscard]] double bare_mm2(Segment segment) const;

 private:
  const Barriers* barriers_;
  double width_;
  InkMask mask_;
};

}  // namespace inkfield
