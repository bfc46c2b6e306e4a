#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "geometry/drawing.h"

namespace inkfield {

struct Figures {
  std::size_t strokes = 0;
  std::size_t points = 0;
  double pen_down_mm = 0;
  double pen_up_mm = 0;  // between one stroke and the next of the same pen
  double coverage = 0;   // the inked share of the canvas
};

struct Report {
  std::int64_t seed = 0;
  std::string fingerprint;
  Figures all;
  std::vector<std::pair<Pen, Figures>> pens;
};

[[nodiscard]] Report measure(const Drawing& drawing, std::int64_t seed, std::string fingerprint);

}  // namespace inkfield
