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

  /// The pitch that a mask of this box would have.
  [[nodiscard]] static double pitch_on(const Box& box, double finest_pitch_mm);

  [[nodiscard]] double area_mm2() const { return canvas_.box.size().x * canvas_.box.size().y; }

  /// Inks all that a round nib passes over.
  void draw(Segment segment_mm, double width_mm);
  void draw(const Layer& layer, const Progress& progress = no_progress);
  /// Adds the ink of another mask of the same canvas.
  void merge(const InkMask& other);

  /// Whether the sample nearest to a place has ink.
  [[nodiscard]] bool is_inked(Point mm) const;
  /// The area that drawing a segment would add.
  [[nodiscard]] double bare_mm2(Segment segment_mm, double width_mm) const;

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
