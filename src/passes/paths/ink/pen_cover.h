// "Has this pen inked here?", for every pass that asks.

#pragma once

#include "drawing/drawing.h"
#include "paths/ink/stamp_kernel.h"

namespace inkfield {

/// The paper that one pen has inked. Ink that is taken off must be given in the very segments that
/// laid it. All places are in mm.
class PenCover {
 public:
  /// Blank, on the samples of a grid over the page.
  PenCover(const SampleGrid& grid, double width_mm);
  /// Blank, on samples of its own round the layer's strokes, an eighth of a nib apart if there is
  /// room.
  explicit PenCover(const Layer& layer);

  /// False if the pen is too fine for the size of its drawing to be sampled closely.
  [[nodiscard]] static bool can_sample(const Layer& layer);

  /// In samples.
  [[nodiscard]] double radius() const { return radius_; }

  /// `change` is 1 to lay a segment's ink, or -1 to take it off.
  void lay(Segment segment, int change = 1);

  /// The bare paper that the middle `nib_share` of the nib would pass over on a segment.
  [[nodiscard]] double bare_mm2(Segment segment, double nib_share = 1);

  /// Whether the sample nearest to a place has ink.
  [[nodiscard]] bool is_inked(Point place) const;

  [[nodiscard]] double inked_mm2() const;

 private:
  [[nodiscard]] Point in_samples(Point place) const;
  void each_stamp(Segment segment, double radius, const auto& visit) const;

  SampleGrid grid_;
  bool is_askew_ = false;
  double radius_;
  PassRaster passes_;
};

}  // namespace inkfield
