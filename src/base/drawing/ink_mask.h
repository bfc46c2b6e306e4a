#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "drawing/drawing.h"
#include "geometry/capsule.h"
#include "geometry/clip.h"

namespace inkfield {

/// Which of a fine grid of sample points on the canvas have ink on them.
class InkMask {
 public:
  /// The samples are further apart where there would be over 400 million: by default, beyond A0.
  explicit InkMask(const Canvas& canvas, double finest_pitch_mm = 0.05);

  /// Inks all that a round nib passes over.
  void draw(Segment segment_mm, double width_mm);
  void draw(const Layer& layer, const Progress& progress = no_progress);
  /// Adds the ink of another mask of the same canvas.
  void merge(const InkMask& other);

  /// The inked share of the canvas, 0 to 1.
  [[nodiscard]] double coverage() const;

  /// The inked share of a box, in mm, within the canvas's.
  [[nodiscard]] double coverage_of(const Box& box) const;

 private:
  Canvas canvas_;
  SampleGrid grid_;
  std::size_t words_in_row_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace inkfield
