#pragma once

#include <vector>

#include "geometry/point.h"

namespace inkfield {

/// A place or a vector in space. x and y are as on the page, and z rises out of it.
struct Point3 {
  constexpr Point3() = default;
  constexpr Point3(double across, double down, double up) : x(across), y(down), z(up) {}

  [[nodiscard]] constexpr Point flat() const { return {x, y}; }
  bool operator==(const Point3&) const = default;

  double x = 0;
  double y = 0;
  double z = 0;
};

constexpr Point3 at_height(Point p, double z) { return {p.x, p.y, z}; }

constexpr Point3 operator+(Point3 a, Point3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Point3 operator-(Point3 a, Point3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Point3 operator*(Point3 p, double factor) {
  return {p.x * factor, p.y * factor, p.z * factor};
}
constexpr Point3& operator+=(Point3& a, Point3 b) { return a = a + b; }

constexpr double dot(Point3 a, Point3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Point3 cross(Point3 a, Point3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Point3 mix(Point3 a, Point3 b, double share) { return a + (b - a) * share; }
inline double length(Point3 p) { return std::sqrt(dot(p, p)); }

/// The unit vector along `p`; zero stays zero.
inline Point3 unit(Point3 p) {
  const double size = length(p);
  return size > 0 ? p * (1 / size) : Point3{};
}

using SpaceLine = std::vector<Point3>;

/// An axis-aligned box. It starts out empty.
struct Box3 {
  Point3 low{infinity, infinity, infinity};
  Point3 high{-infinity, -infinity, -infinity};

  [[nodiscard]] bool is_empty() const { return low.x > high.x; }
  [[nodiscard]] Point3 size() const { return high - low; }
  [[nodiscard]] double longest_side() const { return std::max({size().x, size().y, size().z}); }
  [[nodiscard]] Point3 center() const { return (low + high) * 0.5; }
  void include(Point3 p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
  }
};

inline Box3 bounds_in_space(const std::vector<Point3>& points) {
  Box3 box;
  for (const Point3 p : points) box.include(p);
  return box;
}

}  // namespace inkfield
