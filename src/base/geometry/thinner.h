#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

#include "geometry/point.h"

namespace inkfield {

/// Thins a line as its points arrive, in constant time and memory. Every point given lies within
/// the tolerance of the segments returned, and those run between points that were given.
///
/// A segment from the anchor passes close enough to a point only if it heads into a certain wedge.
/// The thinner keeps the wedge common to all points since the anchor, and ends the segment when
/// the line steps out of that wedge or turns back.
class Thinner {
 public:
  explicit Thinner(Point start = {}) : anchor_(start), tip_(start) {}

  /// The last point given.
  [[nodiscard]] Point tip() const { return tip_; }

  /// The stretch not yet returned, which ends the line.
  [[nodiscard]] Segment rest() const { return {anchor_, tip_}; }

  /// Takes the next point, and returns the segment that it completes, if any.
  [[nodiscard]] std::optional<Segment> add(Point p, double tolerance) {
    std::optional<Segment> completed;
    if (reach_squared_ > 0 && !continues(p - anchor_)) {
      completed = rest();
      anchor_ = tip_;
      reach_squared_ = 0;
    }
    narrow(p - anchor_, tolerance);
    tip_ = p;
    return completed;
  }

 private:
  [[nodiscard]] bool continues(Point offset) const {
    return dot(offset, offset) >= reach_squared_ && cross(first_side_, offset) >= 0 &&
           cross(offset, second_side_) >= 0;
  }

  /// By a mask, since no processor can predict a branch here.
  static Point chosen(bool condition, Point a, Point b) {
    const std::uint64_t mask = -static_cast<std::uint64_t>(condition);
    const auto pick = [mask](double one, double other) {
      return std::bit_cast<double>((std::bit_cast<std::uint64_t>(one) & mask) |
                                   (std::bit_cast<std::uint64_t>(other) & ~mask));
    };
    return {pick(a.x, b.x), pick(a.y, b.y)};
  }

  void narrow(Point offset, double tolerance) {
    const double squared = dot(offset, offset);
    if (squared <= tolerance * tolerance) return;  // close enough to any segment from the anchor
    const Point ahead = offset * std::sqrt(squared - tolerance * tolerance);
    const Point aside = quarter_turn(offset) * tolerance;
    const bool first = reach_squared_ == 0;
    first_side_ =
        chosen(first || cross(first_side_, ahead - aside) > 0, ahead - aside, first_side_);
    second_side_ =
        chosen(first || cross(ahead + aside, second_side_) > 0, ahead + aside, second_side_);
    reach_squared_ = squared;
  }

  Point anchor_;
  Point tip_;
  Point first_side_;
  Point second_side_;
  double reach_squared_ = 0;  // from anchor to tip; zero while there is no wedge yet
};

/// A whole line, thinned so.
inline Polyline thinned(const Polyline& line, double tolerance) {
  Polyline kept{line.front()};
  Thinner thinner(line.front());
  for (const Point p : line) {
    if (const std::optional<Segment> done = thinner.add(p, tolerance)) kept.push_back(done->to);
  }
  if (line.back() != kept.back()) kept.push_back(line.back());
  return kept;
}

}  // namespace inkfield
