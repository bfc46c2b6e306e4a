#include "geometry/ruler.h"

#include <algorithm>

namespace inkfield {

Ruler::Ruler(const Polyline& stroke) : stroke_(&stroke), distances_(stroke.size()) {
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    distances_[i] = distances_[i - 1] + distance(stroke[i - 1], stroke[i]);
  }
}

Ruler::Place Ruler::at(double distance) {
  constexpr std::size_t far = 16;  // segments, beyond which a search is quicker than a walk
  const std::size_t last = distances_.size() - 2;
  if ((segment_ > far && distances_[segment_ - far] > distance) ||
      (segment_ + far < last && distances_[segment_ + far] < distance)) {
    const auto next = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance);
    segment_ = static_cast<std::size_t>(next - distances_.begin()) - 1;
  }
  while (segment_ > 0 && distances_[segment_] > distance) --segment_;
  while (segment_ + 2 < distances_.size() && distances_[segment_ + 1] <= distance) ++segment_;
  const Point from = (*stroke_)[segment_];
  const Point to = (*stroke_)[segment_ + 1];
  const double span = distances_[segment_ + 1] - distances_[segment_];
  const Point heading = span > 0 ? (to - from) / span : Point{1, 0};
  return {distance >= length() ? to : from + heading * (distance - distances_[segment_]), heading};
}

Polyline Ruler::slice(double from, double to, const Canvas& canvas) {
  to = std::min(to, length());
  Polyline part{canvas.nearest(at(from).position)};
  for (std::size_t i = segment_ + 1; i < distances_.size() && distances_[i] < to; ++i) {
    part.push_back((*stroke_)[i]);
  }
  part.push_back(canvas.nearest(at(to).position));
  return part;
}

}  // namespace inkfield
