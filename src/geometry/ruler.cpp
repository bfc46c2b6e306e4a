#include "geometry/ruler.h"

namespace inkfield {

Ruler::Ruler(const Polyline& stroke) : stroke_(&stroke), distances_(stroke.size()) {
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    distances_[i] = distances_[i - 1] + distance(stroke[i - 1], stroke[i]);
  }
}

Ruler::Place Ruler::at(double distance) {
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
