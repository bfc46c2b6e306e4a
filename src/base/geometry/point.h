#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/keys.h"
#include "core/maths.h"

namespace inkfield {

/// A place or a vector, x to the right and y down: mm on the page, or units in the world.
struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

inline auto parts(Point& p) { return std::tie(p.x, p.y); }
constexpr std::string_view array_form(const Point& /*tag*/) { return "[x, y]"; }

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator*(Point p, double factor) { return {p.x * factor, p.y * factor}; }
constexpr Point operator/(Point p, double divisor) { return {p.x / divisor, p.y / divisor}; }
constexpr Point& operator+=(Point& a, Point b) { return a = a + b; }

constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
constexpr Point quarter_turn(Point p) { return {-p.y, p.x}; }
constexpr Point mix(Point a, Point b, double share) { return a + (b - a) * share; }
inline double length(Point p) { return std::sqrt(dot(p, p)); }
inline double distance(Point a, Point b) { return length(b - a); }

/// The unit vector along `p`; zero stays zero.
inline Point unit(Point p) {
  const double size = length(p);
  return size > 0 ? p / size : Point{};
}

/// `p`, cut to a length of at most `longest`.
inline Point limited(Point p, double longest) {
  return dot(p, p) > longest * longest ? p * (longest / length(p)) : p;
}

/// The unit vector at an angle from +x toward +y.
inline Point direction(double degrees) {
  const auto [sine, cosine] = portable::sine_cosine(degrees);
  return {cosine, sine};
}

/// `p`, turned by the angle of the unit vector `turn`.
constexpr Point rotated(Point p, Point turn) { return p * turn.x + quarter_turn(p) * turn.y; }

struct Segment {
  Point from;
  Point to;
};

using Polyline = std::vector<Point>;

inline double length(const Polyline& line) {
  double sum = 0;
  for (std::size_t i = 1; i < line.size(); ++i) sum += distance(line[i - 1], line[i]);
  return sum;
}

inline double length(const std::vector<Polyline>& lines) {
  double sum = 0;
  for (const Polyline& line : lines) sum += length(line);
  return sum;
}

struct Disc {
  Point center;
  double radius = 0;
};

/// An axis-aligned rectangle. It starts out empty.
struct Box {
  Point low{infinity, infinity};
  Point high{-infinity, -infinity};

  [[nodiscard]] bool is_empty() const { return low.x > high.x; }
  [[nodiscard]] Point size() const { return high - low; }
  [[nodiscard]] Point center() const { return (low + high) / 2; }
  [[nodiscard]] bool contains(Point p) const {
    return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y;
  }
  [[nodiscard]] bool encloses(const Box& other) const {
    return contains(other.low) && contains(other.high);
  }
  [[nodiscard]] bool meets(const Box& other) const {
    return other.low.x <= high.x && other.high.x >= low.x && other.low.y <= high.y &&
           other.high.y >= low.y;
  }
  [[nodiscard]] Point nearest(Point p) const {
    return {std::clamp(p.x, low.x, high.x), std::clamp(p.y, low.y, high.y)};
  }
  [[nodiscard]] Box grown(double by) const { return {low - Point{by, by}, high + Point{by, by}}; }
  void include(Point p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  void enclose(const Box& other) {
    if (other.is_empty()) return;
    include(other.low);
    include(other.high);
  }
};

/// A box's corners, clockwise.
inline Polyline corners_of(const Box& box) {
  return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
}

inline Point nearest_on(Segment segment, Point p) {
  const Point step = segment.to - segment.from;
  const double squared = dot(step, step);
  return segment.from +
         step * (squared > 0 ? std::clamp(dot(p - segment.from, step) / squared, 0.0, 1.0) : 0);
}

inline Box bounds_of(Segment segment) {
  Box box{segment.from, segment.from};
  box.include(segment.to);
  return box;
}

inline Box bounds_of(Disc disc) { return Box{disc.center, disc.center}.grown(disc.radius); }

inline Box bounds(const Polyline& points) {
  Box box;
  for (const Point p : points) box.include(p);
  return box;
}

inline Box bounds(const std::vector<Polyline>& lines) {
  Box box;
  for (const Polyline& line : lines) {
    for (const Point p : line) box.include(p);
  }
  return box;
}

/// The image of `p` inside `tile`, if the plane were tiled with it.
inline Point wrapped(Point p, const Box& tile) {
  if (tile.contains(p)) return p;
  const Point size = tile.size();
  return tile.nearest({p.x - size.x * std::floor((p.x - tile.low.x) / size.x),
                       p.y - size.y * std::floor((p.y - tile.low.y) / size.y)});
}

}  // namespace inkfield
