#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/progress.h"
#include "geometry/polygon.h"
#include "geometry/region.h"

namespace inkfield {

/// What becomes of a line that runs along a mask's outline, within 0.001 mm.
enum class OnOutline : std::uint8_t {
  either,  // as rounding has it, which is quickest
  kept,
  dropped,
  as_inner_side,  // for rings as `filled` returns them: kept if the mask allows their area there
};

/// Lets ink fall only inside an area, or only outside it.
struct Mask {
  SharedPolygon area;
  bool keeps_inside = true;
  OnOutline on_outline = OnOutline::either;

  [[nodiscard]] bool allows(Point p) const { return area->contains(p) == keeps_inside; }
};

/// The parts of `strokes` that `mask` allows. A part that was cut is dropped if it is shorter than
/// `shortest_mm`.
[[nodiscard]] std::vector<Polyline> masked(std::vector<Polyline> strokes, const Mask& mask,
                                           double shortest_mm = 0,
                                           const Progress& progress = no_progress);

/// What has cut a pen's ink, and so what no later pass may carry that ink over.
class Barriers {
 public:
  void add(const std::shared_ptr<const Region>& holes);
  void add(const SharedPolygon& outline);
  void add(const Barriers& more);

  /// Whether a new line would enter a hole, or meet an outline.
  [[nodiscard]] bool block(Segment segment) const;

 private:
  std::vector<std::shared_ptr<const Region>> holes_;
  std::vector<SharedPolygon> outlines_;
};

}  // namespace inkfield
