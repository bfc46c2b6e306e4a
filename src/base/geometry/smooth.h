#pragma once

#include <utility>

#include "geometry/point.h"

namespace inkfield {

/// Moves each point halfway to the middle of its neighbours, so many times. The ends stay.
inline Polyline smoothed(Polyline line, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    Point before = line.front();
    for (std::size_t i = 1; i + 1 < line.size(); ++i)
      before = std::exchange(line[i], (before + line[i + 1]) / 4 + line[i] / 2);
  }
  return line;
}

}  // namespace inkfield
