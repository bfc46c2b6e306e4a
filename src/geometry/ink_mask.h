#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/clip.h"
#include "geometry/drawing.h"

namespace inkfield {

/// Which of a fine grid of sample points on the canvas have ink on them.
class InkMask {
 public:
  explicit InkMask(const Canvas& canvas);

  /// Inks all that the layer's round nib passes over.
  void draw(const Layer& layer);
  /// Adds the ink of another mask of the same canvas.
  void merge(const InkMask& other);
  /// The inked share of the canvas, 0 to 1.
  [[nodiscard]] double coverage() const;

 private:
  /// In samples, with sample points at whole numbers.
  void draw(Segment segment, double radius);
  void fill(std::size_t row, double from, double to);

  Canvas canvas_;
  double pitch_;  // mm between samples
  std::size_t columns_;
  std::size_t rows_;
  std::vector<std::uint8_t> inked_;
};

}  // namespace inkfield
